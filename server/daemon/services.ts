// Serves one client, whether it is on the daemon's socket or in this process.
import type { Duplex } from 'node:stream';
import { ErrorCodes, ResponseError } from 'vscode-jsonrpc/node';
import type { Project } from '../indexing/project.ts';
import { connectionOn, onCancel, sendQuietly } from '../lsp/common/wire.ts';
import { messageOf, UserError } from '../model/errors.ts';
import { urgently } from '../scheduler/task.ts';
import { answer } from '../requests/index.ts';
import { contextOf } from '../requests/request.ts';
import { followUpdates } from '../requests/updates.ts';
import { PROGRESS, REQUEST_PREFIX, UPDATE, USER_ERROR, type Service } from './protocol.ts';

function responseError(error: unknown, signal: AbortSignal): ResponseError<unknown> {
  if (error instanceof UserError) return new ResponseError(USER_ERROR, error.message, error.data);
  if (!signal.aborted) console.error(error);
  return new ResponseError(ErrorCodes.InternalError, messageOf(error));
}

function serveRequests(stream: Duplex, project: Project, withUpdates: boolean): Promise<void> {
  const connection = connectionOn(stream, stream);
  const running = new Set<AbortController>();

  connection.onRequest(async (method, params, token) => {
    const controller = new AbortController();
    const { signal } = controller;
    running.add(controller);
    onCancel(token, () => controller.abort());
    try {
      const context = contextOf(project, project, signal);
      return await urgently(() => answer(context, method.replace(REQUEST_PREFIX, ''), params));
    } catch (error) {
      throw responseError(error, signal);
    } finally {
      running.delete(controller);
    }
  });
  const subscriptions = [project.onProgress((progress) => sendQuietly(connection, PROGRESS, { progress }))];
  if (withUpdates) subscriptions.push(followUpdates(project, (report) => sendQuietly(connection, UPDATE, report)));

  // After a malformed message there is no telling where the next one starts.
  connection.onError(() => stream.destroy());
  connection.listen();
  stream.resume();
  return new Promise((resolve) => {
    stream.once('close', () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      for (const controller of running) controller.abort();
      connection.dispose();
      resolve();
    });
  });
}

/** Resolves when the client has left. */
export async function serve(service: Service, stream: Duplex, project: Project): Promise<void> {
  if (stream.destroyed) return;
  // It wants the index begun before it asks anything. A failure is met again by the first question.
  if (service === 'agent') project.current().catch(() => {});
  if (service !== 'lsp') return serveRequests(stream, project, service === 'watch');
  return (await import('../lsp/session.ts')).serveLsp(stream, project);
}
