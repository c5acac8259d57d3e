// What every part has: a stage that stays in sight with the picture and all that is to be said, and a form beside it.

import type { ComponentChildren, JSX } from "preact";

import { arrived, isReadyOffline } from "../state/builds";
import type { Part } from "../state/part";
import { worded } from "../words";

export const privacy = (): string => `${isReadyOffline.value ? "Works offline. " : ""}Nothing leaves your device.`;

interface Staging<Wish extends object, Result> {
  part: Part<Wish, Result>;
  title: string;
  picture: ComponentChildren;
  /** What is said of the result. */
  status: ComponentChildren;
  /** The options of the library that the form has controls for. */
  offered?: string[];
  /** The control for a choice that the problem leaves. With one, the problem is a question and no error. */
  question?: ComponentChildren;
  bar?: ComponentChildren;
  children: ComponentChildren;
}

export function Stage<Wish extends object, Result>({
  part,
  title,
  picture,
  status,
  offered = [],
  question,
  bar,
  children,
}: Staging<Wish, Result>): JSX.Element {
  const { problem, shown, notice } = part.state.value;
  const [isCurrent, isBusy] = [
    Boolean(part.current.value),
    part.isMeeting.value || part.isImproving.value || part.saving.value !== "",
  ];
  return (
    <main aria-busy={isBusy}>
      <section class="stage" aria-label="Result">
        <div class="show">
          <div class={`result ${isCurrent ? "" : problem ? "refused" : "stale"}`} inert={Boolean(problem)}>
            {picture}
          </div>
          {problem && (
            <div class={`card ${question || problem.field ? "" : "error"}`}>
              <p role="alert">{worded(problem, offered)}</p>
              {question}
              <div class="bar">
                {problem.mayPass && <button onClick={() => part.retry()}>Try again</button>}
                {shown ? (
                  <button onClick={() => part.cancel("")}>Go back</button>
                ) : (
                  <button onClick={() => part.startAfresh()}>Start afresh</button>
                )}
              </div>
            </div>
          )}
          {isBusy && <Busy part={part} />}
        </div>
        <div class="report" role="status" tabIndex={0}>
          {notice && <p class="notice">{notice}</p>}
          {isCurrent && status}
        </div>
        {bar && <div class="bar tools">{bar}</div>}
      </section>
      <form aria-label={title} onSubmit={(event) => event.preventDefault()}>
        <h2>{title}</h2>
        {children}
        <footer>
          <p>{privacy()}</p>
          <a href="licences.txt" target="_blank">
            Licences
          </a>
        </footer>
      </form>
    </main>
  );
}

function Busy<Wish extends object, Result>({ part }: { part: Part<Wish, Result> }): JSX.Element {
  const progress = part.runner.progress.value;
  const [label, share] =
    progress && "build" in progress
      ? [progress.build === "full" ? "Fetching the tools, once" : "Loading", arrived[progress.build].value]
      : [part.saving.value ? `Making ${part.saving.value}` : (progress?.stage ?? "Working"), progress?.share];
  return (
    <div class="busy">
      <span>{label}</span>
      <progress aria-label={label} {...(share === undefined ? {} : { value: share })} key={share === undefined} />
      <button onClick={() => part.cancel()}>Cancel</button>
    </div>
  );
}

/** A button that downloads what is shown. It can be pressed only when that is what the controls say. */
export function Save<Wish extends object, Result>(props: {
  part: Part<Wish, Result>;
  onClick(): void;
  children: ComponentChildren;
  class?: string;
  isOff?: boolean;
}): JSX.Element {
  const isOff = !props.part.current.value || props.part.saving.value !== "" || props.isOff;
  // A button that is disabled outright would lose the focus of the keyboard.
  return (
    <button type="button" class={props.class} aria-disabled={isOff} onClick={() => isOff || props.onClick()}>
      {props.children}
    </button>
  );
}

export function CopyLink<Wish extends object, Result>({
  part,
  what,
}: {
  part: Part<Wish, Result>;
  what: string;
}): JSX.Element {
  const copy = async (): Promise<void> => {
    const isCopied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    part.say(`${isCopied ? "The link is copied." : "Copy this page's address."} It gives anyone this ${what}.`);
  };
  return (
    <Save part={part} onClick={copy}>
      Copy link
    </Save>
  );
}
