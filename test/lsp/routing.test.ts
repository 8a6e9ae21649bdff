// What the forwarder does when a session is slower than an editor can wait.
import { expect, it, vi } from 'vitest';
import { CancellationToken } from 'vscode-jsonrpc/node';
import { route } from '../../clients/lsp/routing.ts';

it('answers a slow code lens request with null, and has the editor ask again when the lenses are there', async () => {
  let finish;
  const backend = { request: () => new Promise((resolve) => (finish = resolve)) };
  const routes = { backendOf: () => backend, lensesCameLate: vi.fn() };
  const params = { textDocument: { uri: 'file:///a.ts' } };
  expect(await route(routes, 'textDocument/codeLens', params, CancellationToken.None)).toBeNull();
  expect(routes.lensesCameLate).not.toHaveBeenCalled();
  finish([]);
  await vi.waitFor(() => expect(routes.lensesCameLate).toHaveBeenCalledOnce());
});
