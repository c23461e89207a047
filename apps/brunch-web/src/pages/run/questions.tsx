import { type ReactNode, useId, useState } from "react";
import { useAction } from "../../api/queries.js";
import { Problem } from "../../parts/states.js";
import { submits } from "../../parts/submits.js";
import { useDraft } from "../../parts/use-draft.js";
import { counted } from "../../parts/wording.js";
import { type Run, unitName } from "./words.js";

type Question = Run["questions"][number];
type AnswerKind = Question["ways"][number] | "words";

const ANSWER_KINDS: Readonly<
  Record<AnswerKind, { readonly name: string; readonly means: string; readonly action: string }>
> = {
  words: { name: "In words", means: "Its agent reads this, and tries again.", action: "Send the answer" },
  accept: { name: "Accept", means: "Its tests pass because the feature already exists.", action: "Accept it" },
  rewriteTests: {
    name: "Rewrite its tests",
    means: "It begins again, with new tests.",
    action: "Have the tests rewritten",
  },
  from: { name: "Use my fix", means: "Your commit is verified like any other.", action: "Use this fix" },
  skip: { name: "Skip", means: "It stays undone and unverified, and what waits for it goes on.", action: "Skip it" },
};

export function Questions({ run, onOpen }: { readonly run: Run; readonly onOpen: (id: string) => void }): ReactNode {
  const { runId, questions, waiting } = run;
  if (waiting === 0) return null;
  return (
    <section className="stack" aria-labelledby="run-questions">
      <h2 id="run-questions">{counted(waiting, "question waits", "questions wait")} for you</h2>
      {questions.map((question) => (
        <article key={question.id} className="card run-question" aria-label={`Question of ${unitName(question.id)}`}>
          <div className="stack">
            <div className="row apart">
              <h3>
                {unitName(question.id)} halted after {counted(question.attempts, "attempt")}
              </h3>
              <button type="button" className="quiet" onClick={() => onOpen(question.id)}>
                See its work
              </button>
            </div>
            <QuestionParts question={question} />
          </div>
          <AnswerForm runId={runId} question={question} />
        </article>
      ))}
      {waiting > questions.length && (
        <p className="muted">The others show here as these are answered. Any halted slice opens to its question.</p>
      )}
    </section>
  );
}

export const QuestionParts = ({ question }: { readonly question: Question }): ReactNode => (
  <dl className="facts run-parts words">
    <dt>What happened</dt>
    <dd>{question.happened}</dd>
    <dt>What was tried</dt>
    <dd>
      {question.tried}
      {question.ref && (
        <>
          ; the last is at <code>{question.ref}</code>
        </>
      )}
    </dd>
    <dt>State</dt>
    <dd>{question.state}</dd>
    <dt>Needed</dt>
    <dd>
      <strong>{question.question}</strong>
    </dd>
  </dl>
);

export function AnswerForm({
  runId,
  question: { id: unit, ways },
}: {
  readonly runId: string;
  readonly question: Question;
}): ReactNode {
  const [text, setText] = useDraft(`answer to ${runId} ${unit}`);
  const [from, setFrom] = useDraft(`fix of ${runId} ${unit}`);
  const [way, setWay] = useState<AnswerKind>("words");
  const answer = useAction("run.answer");
  const group = useId();
  async function send(): Promise<void> {
    const more = way === "words" ? {} : way === "from" ? { from: from.trim() } : { [way]: true };
    // The form is gone by the time that the call settles, so `mutate` would call nothing back. A failure is shown below.
    const isStored = await answer.mutateAsync({ runId, unit, text, ...more }).then(
      () => true,
      () => false,
    );
    if (!isStored) return;
    setText("");
    setFrom("");
    document.querySelector<HTMLElement>(".run-title h1")?.focus();
  }
  return (
    <form className="stack run-answer" onSubmit={submits(send)}>
      <div className="row" role="radiogroup" aria-label="Kind of answer">
        {(["words", ...ways] as const).map((each) => (
          <label key={each} className="run-choice">
            <input type="radio" name={group} checked={way === each} onChange={() => setWay(each)} />
            {ANSWER_KINDS[each].name}
          </label>
        ))}
      </div>
      {way === "from" && (
        <input
          aria-label="Branch or commit with your fix"
          placeholder="Branch or commit with your fix"
          required
          value={from}
          onChange={({ target }) => setFrom(target.value)}
        />
      )}
      <textarea
        aria-label={`Your answer to ${unitName(unit)}`}
        placeholder={way === "words" ? "Your answer" : "A note, if you wish"}
        rows={3}
        required={way === "words"}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="row apart">
        <span className="muted small">{ANSWER_KINDS[way].means}</span>
        <button type="submit" className="primary" disabled={answer.isPending}>
          {ANSWER_KINDS[way].action}
        </button>
      </div>
      <Problem error={answer.error} />
    </form>
  );
}
