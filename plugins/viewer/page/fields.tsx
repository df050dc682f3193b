import { type ReactNode, useState } from "react";

interface ChoiceProps {
  label: string;
  /** Values, or labels by value. */
  options: readonly string[] | Readonly<Record<string, string>>;
  name?: string;
  value?: string;
  onChange?(value: string): void;
}

export function Choice({ label, options, onChange, ...rest }: ChoiceProps): ReactNode {
  const pairs = Array.isArray(options) ? options.map((each: string) => [each, each]) : Object.entries(options);
  return (
    <select aria-label={label} onChange={({ target }) => onChange?.(target.value)} {...rest}>
      {pairs.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Saves on Enter or on leaving. What is being typed is never replaced by someone else's change. */
export function Text({
  label,
  value,
  onSave,
}: {
  label: string;
  value: string | null;
  onSave(value: string): Promise<unknown>;
}): ReactNode {
  const [draft, setDraft] = useState<string>();
  const save = (): void => {
    if (draft === undefined || draft === (value ?? "")) setDraft(undefined);
    // After a refusal the draft stays, to be corrected.
    else
      void onSave(draft).then((result) => result !== undefined && setDraft((now) => (now === draft ? undefined : now)));
  };
  return (
    <input
      aria-label={label}
      placeholder={label}
      value={draft ?? value ?? ""}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={save}
      onKeyDown={({ key }) => (key === "Enter" ? save() : key === "Escape" && setDraft(undefined))}
    />
  );
}

/** It is cleared if `onSubmit` gives something. */
export function Form({
  action,
  onSubmit,
  children,
}: {
  action: string;
  onSubmit(values: Record<string, string>): Promise<unknown>;
  children: ReactNode;
}): ReactNode {
  return (
    <form
      className="row"
      onSubmit={(event) => {
        const form = event.currentTarget;
        event.preventDefault();
        void onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>).then(
          (result) => result !== undefined && form.reset(),
        );
      }}
    >
      {children}
      <button className="primary">{action}</button>
    </form>
  );
}
