import { type KeyboardEvent, type ReactNode, useId } from "react";

interface TabsProps<Name extends string> {
  readonly label: string;
  readonly names: readonly Name[];
  readonly chosen: Name;
  readonly onChoose: (name: Name) => void;
  /** The chosen one's panel. */
  readonly children: ReactNode;
}

export function Tabs<Name extends string>({ label, names, chosen, onChoose, children }: TabsProps<Name>): ReactNode {
  const id = useId();
  const at = names.indexOf(chosen);
  function onKeyDown({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
    const to = {
      ArrowRight: (at + 1) % names.length,
      ArrowLeft: (at + names.length - 1) % names.length,
      Home: 0,
      End: names.length - 1,
    }[key];
    if (to === undefined) return;
    onChoose(names[to] as Name);
    (currentTarget.children[to] as HTMLElement).focus();
  }
  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === at}
            aria-controls={id}
            tabIndex={index === at ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id={id} className="stack" role="tabpanel" aria-labelledby={`${id}-${at}`}>
        {children}
      </div>
    </>
  );
}
