import { useEffect, useRef, useState } from "preact/hooks";

import type { Position } from "../api/types";
import { playerOptions, playersIn, withPlayers } from "../form/tactics";
import { PositionView } from "../results/position";
import { filledIn, perSide } from "../state/draft";
import { drawn, fingerprint, movesIn, rollOn } from "../state/moves";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";
import { Asking, MetricSelect } from "./controls";
import type { Desk, View } from "./view";

interface Props {
  desk: Desk;
  fight: object;
  moves: number[][];
  position: Position;
  stale: boolean;
  onChange: (moves: number[][]) => void;
}

function Table({ desk: { game, notices }, fight, moves, position, stale, onChange }: Props) {
  const [rolling, setRolling] = useState<AbortController>();
  const waiting = stale || rolling !== undefined;
  // Rolls that are under way belong to the position that they began from.
  const asked = JSON.stringify([fight, moves]);
  useEffect(() => rolling?.abort(), [asked]);
  useEffect(() => () => rolling?.abort(), [rolling]);

  // The button that was pressed may be gone from the next position, and the keyboard's focus with it.
  const hasMoved = useRef(false);
  useEffect(() => {
    if (hasMoved.current && document.activeElement === document.body)
      document.querySelector<HTMLElement>(".next")?.focus({ preventScroll: true });
  }, [position]);
  const go = (next: number[][]) => {
    hasMoved.current = true;
    onChange(next);
  };
  const take = (...ids: number[]) => go([...moves, ids]);

  const rollToChoice = () => {
    const call = new AbortController();
    setRolling(call);
    void rollOn(fight, moves.flat(), position, call.signal)
      .then(
        (ids) => call.signal.aborted || take(...ids),
        (error: unknown) => call.signal.aborted || notices.complain(error),
      )
      .finally(() => setRolling(undefined));
  };
  const goOn = () => {
    if (position.next === "roll") take(drawn(position.ways, ({ chance }) => chance));
    // A sampled choice's shares are those of the plan, which the option that is marked may beat.
    if (position.next === "choice")
      take(drawn(position.options, ({ share, best, error }) => (error === null ? share : Number(best))));
  };
  const labels = { roll: "Roll", choice: "Take the best", end: "Play again" };
  return (
    <PositionView {...{ position, waiting, take }} names={perSide((side) => game.sides[side].name)}>
      <Button
        label={labels[position.next]}
        primary
        disabled={waiting}
        onClick={position.next === "end" ? () => go([]) : goOn}
      />
      {position.next === "roll" && (
        <Button
          label={rolling ? "Stop rolling" : "Roll to the next choice"}
          disabled={stale}
          onClick={rolling ? () => rolling.abort() : rollToChoice}
        />
      )}
      <Button
        label="Take back"
        icon="undo"
        disabled={moves.length === 0}
        onClick={() => go(moves.slice(0, -1))}
      />
    </PositionView>
  );
}

export function playView(desk: Desk): View {
  const { game, draft, work, change } = desk;
  if (!game.tactics) {
    const words = `${game.title} has a battle of its own, which cannot be played a move at a time. Fight has a sample of it.`;
    return { question: undefined, controls: <p>{words}</p>, results: () => null };
  }
  const atBest = playersIn(draft.tactics);
  const players = work.players ?? (atBest === "neither" ? "attacker" : atBest);
  const goal = work.playedFor ?? (atBest === "neither" ? game.goal : (draft.tactics?.goal ?? ""));
  const tactics = filledIn({ ...withPlayers(draft.tactics, players), goal });
  const fight = { ...desk.fight, scenario: { ...desk.fight.scenario, name: undefined, tactics } };
  const mark = fingerprint(fight);
  const moves = movesIn(work, mark);
  const setMoves = (next: number[][]) => change({ played: { fight: mark, moves: next } });
  return {
    question: { route: "play", body: { ...fight, taken: moves.flat() } },
    undrawn: true,
    controls: (
      <>
        <Asking question="You choose for">
          <Switch
            label="You choose for"
            options={playerOptions(desk)}
            value={players}
            onChange={(chosen) => change({ players: chosen })}
          />
        </Asking>
        <footer class="row playing">
          <Button
            label="Start over"
            icon="reset"
            disabled={moves.length === 0}
            onClick={() => setMoves([])}
          />
          <label class="inline">
            Goal
            <MetricSelect
              game={game}
              label="Goal of the game"
              blank="To win"
              value={goal}
              onChange={(playedFor) => change({ playedFor })}
            />
          </label>
        </footer>
      </>
    ),
    results: (position: Position, stale) => (
      <Table {...{ desk, fight, moves, position, stale }} onChange={setMoves} />
    ),
  };
}
