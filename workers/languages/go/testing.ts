// Recognises tests and their assertions: those of package testing, gocheck, testify and Gomega.
import { knownInTests } from '../../../server/frameworks/kit/known.ts';
import type { Node } from '../../syntax/tree.ts';
import type { Context } from './context.ts';

const TEST_NAME = /^(Test|Benchmark|Fuzz|Example)(?!\p{Ll})/u;
const TESTING_HANDLE = /^\*?(\w+\.)?(T|B|F|TB|C)$/;
const GOCHECK_HANDLE = /^\*(\w+\.)?C$/;
const reportsFailure = knownInTests('go', 'failures');
const isSuiteAssertion = knownInTests('go', 'assertions');

export function isTest(x: Context, node: Node): boolean {
  const { tree } = x;
  const prefix = TEST_NAME.exec(x.text(tree.field(node, 'name')))?.[1];
  if (!prefix || tree.field(node, 'result')) return false;
  const parameters = tree.children(tree.field(node, 'parameters'));
  if (parameters.length > 1) return false;
  const handle = x.text(tree.field(parameters[0] ?? 0, 'type'));
  const isMethod = tree.type(node) === 'method_declaration';
  // A suite for others to embed lives outside test files.
  if (isMethod && GOCHECK_HANDLE.test(handle)) return true;
  if (!x.isTestFile) return false;
  return handle === '' ? prefix === (isMethod ? 'Test' : 'Example') : TESTING_HANDLE.test(handle);
}

export function isAssertion(x: Context, callee: Node): boolean {
  const { tree } = x;
  if (tree.type(callee) === 'identifier') return x.isTestFile && x.text(callee) === 'Expect';
  if (tree.type(callee) !== 'selector_expression') return false;
  const method = x.text(tree.field(callee, 'field'));
  const operand = tree.field(callee, 'operand');
  if (tree.type(operand) === 'call_expression') {
    const maker = x.text(tree.field(tree.field(operand, 'function'), 'field'));
    return maker === 'Require' || maker === 'Assert' || (maker === 'T' && reportsFailure(method));
  }
  if (tree.type(operand) !== 'identifier') return false;
  const name = x.text(operand);
  if (name === 'assert' || name === 'require') return method !== 'New';
  const annotation = x.text(x.scopes.get(name)?.annotation ?? 0);
  if (annotation.endsWith('Suite')) return isSuiteAssertion(method);
  return reportsFailure(method) && TESTING_HANDLE.test(annotation);
}
