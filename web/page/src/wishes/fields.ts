// The fields of a wish in a link. Those that have their default are left out.

export type Fields = Record<string, string | boolean>;

export function linkOf<F extends Fields>(fields: F, defaults: F): string[] {
  // A recipe needs no escapes, and reads better without.
  const escaped = (value: unknown): string =>
    encodeURIComponent(String(value)).replaceAll("%3A", ":").replaceAll("%3D", "=");
  return Object.keys(defaults).flatMap((key) =>
    fields[key] === defaults[key] ? [] : [`${key}=${escaped(fields[key])}`],
  );
}

export function fieldsIn<F extends Fields>(link: URLSearchParams, defaults: F): F {
  const value = ([key, usual]: [string, string | boolean]): [string, string | boolean] => {
    const text = link.get(key);
    return [key, text === null ? usual : typeof usual === "boolean" ? text === "true" : text];
  };
  return Object.fromEntries(Object.entries(defaults).map(value)) as F;
}
