// The controls of a form. Each shows a field of a wish, and keeps nothing of its own.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

import type { Change } from "../state/part";
import type { Problem } from "../words";

export interface Bound<Value> {
  name: string;
  value: Value;
  set(value: Value, isTyped?: boolean): void;
  isAtFault?: boolean;
}

/** Binds controls to the fields of a wish. */
export function binder<Fields>(
  fields: Fields,
  change: (changes: Partial<Fields>, how: Change) => void,
  problem?: Problem,
) {
  return <Name extends keyof Fields & string>(name: Name): Bound<Fields[Name]> => ({
    name,
    value: fields[name],
    set: (value, isTyped) => change({ [name]: value } as unknown as Partial<Fields>, { name, isTyped }),
    isAtFault: problem?.field === name,
  });
}

interface Labelled<Value> {
  label: string;
  bound: Bound<Value>;
  disabled?: boolean;
}

export type Option = readonly [value: string, label: string];

export function Text({
  label,
  bound,
  ...rest
}: Labelled<string> & { inputMode?: "numeric" | "decimal"; placeholder?: string; maxLength?: number }): JSX.Element {
  const onInput = (event: { currentTarget: HTMLInputElement }): void => bound.set(event.currentTarget.value, true);
  return (
    <label>
      {label}
      <input
        type="text"
        name={bound.name}
        value={bound.value}
        onInput={onInput}
        aria-invalid={bound.isAtFault}
        autocomplete="off"
        {...rest}
      />
    </label>
  );
}

export function Lines({
  label,
  bound,
  ...rest
}: Labelled<string> & { rows: number; placeholder?: string }): JSX.Element {
  return (
    <label>
      {label}
      <textarea
        name={bound.name}
        value={bound.value}
        onInput={(event) => bound.set(event.currentTarget.value, true)}
        aria-invalid={bound.isAtFault}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        {...rest}
      />
    </label>
  );
}

/** It keeps the very text that was typed, which a field for numbers would not. */
export const Numeric = (props: Labelled<string> & { placeholder?: string; inputMode?: "decimal" }): JSX.Element => (
  <Text inputMode="numeric" maxLength={8} {...props} />
);

export function Slider({
  label,
  bound,
  min,
  max,
  unit = "",
  disabled,
}: Labelled<string> & { min: number; max: number; unit?: string }): JSX.Element {
  return (
    <label>
      {label}
      <b aria-hidden="true">{bound.value + unit}</b>
      <input
        type="range"
        name={bound.name}
        {...{ min, max, disabled }}
        value={bound.value}
        onInput={(event) => bound.set(event.currentTarget.value)}
      />
    </label>
  );
}

export function Select({
  label,
  bound,
  options,
  disabled,
}: Labelled<string> & { options: readonly Option[] }): JSX.Element {
  const id = useId();
  return (
    <div>
      <label for={id}>{label}</label>
      <select
        id={id}
        name={bound.name}
        value={bound.value}
        disabled={disabled}
        onChange={(event) => bound.set(event.currentTarget.value)}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check({ label, bound, isChip }: Labelled<boolean> & { isChip?: boolean }): JSX.Element {
  return (
    <label class={isChip ? "chip" : "check"}>
      <input
        type="checkbox"
        name={bound.name}
        checked={bound.value}
        onChange={(event) => bound.set(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface Choosing extends Labelled<string> {
  options: readonly Option[];
  class?: string;
}

export function Choices({ label, bound, options, class: look = "choices" }: Choosing): JSX.Element {
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class={look}>
        {options.map(([value, text]) => (
          <label key={value}>
            <input
              type="radio"
              name={bound.name}
              value={value}
              checked={value === bound.value}
              onChange={() => bound.set(value)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface Picking {
  label: string;
  onFiles(files: File[]): void;
  accept?: string;
  multiple?: boolean;
  capture?: "environment";
  class?: string;
}

export function FileButton({ label, onFiles, class: look = "", ...rest }: Picking): JSX.Element {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  };
  return (
    <label class={`button ${look}`}>
      {label}
      <input type="file" onChange={onChange} {...rest} />
    </label>
  );
}

export function More({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}

export const Pair = ({ children }: { children: ComponentChildren }): JSX.Element => <div class="pair">{children}</div>;

export const PAPERS: Option[] = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a5", "A5"],
  ["a3", "A3"],
  ["6x9", "6 × 9 in"],
  ["8x10", "8 × 10 in"],
  ["8.5x8.5", "8.5 × 8.5 in"],
];
