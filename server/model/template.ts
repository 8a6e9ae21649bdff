// What the readers of templates and their resolution agree on, in every language.
//
// A template is a module of the language that renders it. Code that names one declares a *rendering*, which publishes
// the template's name and holds the values that it is given. A template's sites are all `Passed`: one that is not bound
// is no failure, and its word stays a spelling.
import { EXPRESSION, textAt } from './declaration.ts';
import type { ExprId } from './expr.ts';
import type { Facts } from './facts.ts';
import { baseOf } from './paths.ts';

/** The name of every declaration that only publishes something for templates. No look-up can spell it. */
export const NOTICE = '<notice>';

/** A rendering's `params` are its variables, and its `type` is the model, or what holds any other variable. */
export const Rendering = {
  /** As the code spells it. */
  template: textAt(0),
  /** What is called, if the spelling alone does not show that it renders. */
  callee: EXPRESSION,
};

/** The names of `operator` expressions. Operands are in brackets; "text" is the expression's text. */
export const TemplateOp = {
  /** [rendering]: the template that it names. */
  File: 'template:file',
  /** The variable in the text, as all renderings give it. With [value], a variable of the template's own. */
  Variable: 'template:variable',
  /** The model, as all renderings give it. The text names a part of the file that is rendered alone. */
  Model: 'template:model',
  /** The type of a rendering that passes on all the variables of its own template. */
  Inherited: 'template:inherited',
  /** [value]: the property in the text, and the method that is about to be called. */
  Property: 'template:property',
  Method: 'template:method',
  /** [list] */
  Item: 'template:item',
  /** [value]: the filter or pipe in the text. */
  Filter: 'template:filter',
} as const;

export const isTemplateOp = (name: string): boolean => name.startsWith('template:');

/** Whether an expression is a template's, or a call of one. It may be in a string of a file that is no template. */
export function isOfTemplate(facts: Facts, id: ExprId): boolean {
  const whole = facts.expr(id);
  const expr = whole.op === 'call' ? facts.expr(whole.callee) : whole;
  return expr.op === 'operator' && isTemplateOp(expr.name);
}

export const renderingKey = (template: string): string => `renders ${baseOf(template)}`;
/** Published by a template for each part that has a name of its own. */
export const partKey = (name: string): string => `part ${name}`;
export const filterKey = (name: string): string => `filter ${name}`;

/** Put after the path of a template to say which language reads it, as a script's `#!` line does. */
export const templateExtension = (language: string): string => `.${language}-template`;
export const templateLanguage = (path: string): string | undefined => /\.(\w+)-template$/.exec(path)?.[1];
