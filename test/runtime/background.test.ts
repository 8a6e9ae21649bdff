import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { runInBackground, urgently } from '../../server/scheduler/task.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

/** Each step fills a slice. */
function* work(log) {
  for (const step of ['first', 'second']) {
    log.push(step);
    vi.advanceTimersByTime(10);
    yield;
  }
}

it('background work waits until a question is answered', async () => {
  const log = [];
  const background = runInBackground(work(log));
  await urgently(async () => {
    for (let turn = 0; turn < 10; turn++) await nextTurn();
    log.push('answer');
  });
  await background;
  expect(log).toEqual(['first', 'answer', 'second']);
});

it('a question that waits for background work gets it', async () => {
  const log = [];
  const background = runInBackground(work(log));
  const answer = urgently(() => background);
  await nextTurn();
  vi.advanceTimersByTime(100);
  await vi.waitFor(() => expect(log).toEqual(['first', 'second']));
  await answer;
});
