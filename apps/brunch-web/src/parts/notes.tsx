import type { ReactNode } from "react";

interface NotesProps {
  readonly title: string;
  readonly notes: readonly string[];
  readonly onDismiss: () => void;
}

/** What a call left out or had doubts of, or nothing if it had none. */
export const Notes = ({ title, notes, onDismiss }: NotesProps): ReactNode =>
  notes.length > 0 && (
    <section className="notice notes" data-tone="warn" aria-label={title}>
      <div className="row apart">
        <strong>{title}</strong>
        <button
          type="button"
          className="quiet"
          onClick={() => {
            document.getElementById("main")?.focus({ preventScroll: true });
            onDismiss();
          }}
        >
          Dismiss
        </button>
      </div>
      <ul className="words" tabIndex={0}>
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
    </section>
  );
