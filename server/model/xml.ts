import { parseXml, XmlElement } from '@rgrove/parse-xml';

export type Element = XmlElement | undefined;

/** The root element; undefined if the text is no XML. Old poms use HTML's entities. */
export function readXml(text: string | undefined): Element {
  try {
    return text ? (parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root ?? undefined) : undefined;
  } catch {
    return undefined;
  }
}

const childrenOf = (element: Element): XmlElement[] =>
  element?.children.filter((each) => each instanceof XmlElement) ?? [];

/** The element at the end of a path of names. */
export const elementAt = (element: Element, ...names: string[]): Element =>
  names.reduce((outer, name) => childrenOf(outer).find((each) => each.name === name), element);

export const listAt = (element: Element, ...names: string[]): XmlElement[] => childrenOf(elementAt(element, ...names));

export function textOf(element: Element, ...names: string[]): string {
  const children = elementAt(element, ...names)?.children ?? [];
  return children
    .map((each) => (each instanceof XmlElement || !('text' in each) ? '' : each.text))
    .join('')
    .trim();
}
