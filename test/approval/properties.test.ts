import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markSent } from '../../src/broker/transitions/delivery.js';
import { followDuty, handOver } from '../../src/broker/transitions/duty.js';
import { reassign } from '../../src/broker/transitions/recipients.js';
import { revoke } from '../../src/broker/transitions/revoke.js';
import { reopen } from '../../src/broker/transitions/schedule.js';
import { HOUR, openQuestion, person, rules, START } from '../support/question.js';

const NAMES = ['ann', 'bob', 'cy', 'dee', 'requester'];
const name = fc.constantFrom(...NAMES);
const names = fc.uniqueArray(name, { minLength: 1 });
const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      kind: fc.constant('vote'),
      name,
      value: fc.constantFrom(true, true, true, true, false),
    }),
  },
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom('hand over', 'cover'), name, to: name }) },
  fc.record({ kind: fc.constant('reassign'), names }),
  fc.record({ kind: fc.constantFrom('remove', 'dismiss'), name }),
  { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom('send', 'hour') }) },
  fc.record({ kind: fc.constantFrom('send', 'hour', 'backup', 'restore') }),
);
const asking = fc.record({
  to: names,
  later: names,
  quorum: fc.constantFrom(undefined, 2, 3),
  hours: fc.integer({ min: 1, max: 3 }),
});

test('in any order of events, nothing is approved without the people that it needs', () => {
  const approvals = { person: 0, timeout: 0 };
  const moves = { 'hand over': 0, cover: 0 };
  const timeline = ({ to, later, quorum, hours }, steps) => {
    const question = openQuestion({
      handOver: true,
      to: to.map((each) => person(each)),
      requestedBy: { name: 'requester', addresses: ['chat:requester'] },
      escalate: [{ at: START + HOUR, to: later, targets: later.map((each) => person(each)) }],
      timeout: { at: START + hours * HOUR, value: quorum ? undefined : true },
      quorum,
      remind: { every: 1, times: 50 },
    });
    const { record } = question;
    // What has happened in the world, as far as the stored question can know of it.
    let world = { said: {}, removed: [], isTold: false, isRestored: false };
    let backup = structuredClone([record.asked, record.progress, world]);

    for (const { kind, name, names, value, to: other } of steps) {
      if (record.progress.settlement && kind !== 'restore') continue;
      // Only someone who has had the question holds a link or a code for it.
      const holdsCopy = record.progress.recipients.some((each) => each.name === name) || name === 'requester';
      if (kind === 'vote' && holdsCopy) {
        const { kind: verdict } = question.reply(name, { kind: 'value', value });
        const isHeard = verdict === 'accepted' || verdict === 'vote-counted';
        // Whoever's yes still counts must be able to take it back.
        if (world.said[name] && !world.removed.includes(name)) expect(isHeard).toBe(true);
        if (isHeard) world.said[name] = value;
      }
      if (kind === 'dismiss' && holdsCopy) question.reply(name, { kind: 'dismiss' });
      const index = record.progress.recipients.findLastIndex((each) => each.name === name && !each.left);
      if (kind in moves && index >= 0) {
        const asked = () => record.progress.recipients.filter(({ left }) => !left).map((each) => each.name);
        const before = asked();
        const responder = { ...person(name), recipient: index, channel: 'chat', proof: { via: 'channel' } };
        question.skip(1);
        question.apply((change) =>
          kind === 'cover'
            ? followDuty(change, { index, targets: [person(other)], awayUntil: undefined }, rules)
            : handOver(
                change,
                { ...responder, handsOverTo: person(other) },
                { kind: 'hand-over', to: other },
                rules,
              ),
        );
        // A move adds no place, costs a quorum none, and brings in nobody who is barred or has voted.
        const newcomers = asked().filter((each) => !before.includes(each));
        expect(asked().length).toBeLessThanOrEqual(before.length);
        if (quorum) expect(asked()).toHaveLength(before.length);
        expect(
          newcomers.filter(
            (each) => each === 'requester' || world.removed.includes(each) || world.said[each],
          ),
        ).toEqual([]);
        moves[kind] += newcomers.length;
      }
      if (kind === 'reassign')
        question.apply((change) =>
          reassign(
            change,
            names.map((each) => person(each)),
            'admin',
            rules,
          ),
        );
      if (kind === 'remove') {
        question.apply((change) => revoke(change, person(name), 'admin', rules));
        if (record.progress.revoked?.includes(name) || world.said[name]) world.removed.push(name);
      }
      if (kind === 'send') {
        for (const index of record.progress.copies.keys())
          question.apply((change) => markSent(change, index, undefined, 0, rules));
        world.isTold ||= record.progress.copies.length > 0;
      }
      if (kind === 'hour') question.pass(HOUR);
      if (kind === 'backup') backup = structuredClone([record.asked, record.progress, world]);
      if (kind === 'restore') {
        [record.asked, record.progress, world] = structuredClone(backup);
        world.isRestored = true;
        question.apply(reopen);
      }

      const { settlement, recipients } = record.progress;
      if (settlement?.answer?.value !== true) continue;
      approvals[settlement.reason]++;
      const yeses = NAMES.filter(
        (each) => world.said[each] && each !== 'requester' && !world.removed.includes(each),
      );
      if (settlement.reason === 'person') expect(yeses.length).toBeGreaterThanOrEqual(quorum ?? 1);
      else
        expect([quorum, world.isRestored, world.isTold || recipients.length === 0]).toEqual([
          undefined,
          false,
          true,
        ]);
    }
  };
  fc.assert(fc.property(asking, fc.array(step, { minLength: 5, maxLength: 25 }), timeline), {
    seed: 15,
    numRuns: 1000,
  });
  expect(Math.min(approvals.person, approvals.timeout, ...Object.values(moves))).toBeGreaterThan(0);
});
