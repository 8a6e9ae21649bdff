import { describe, expect, it } from 'vitest';
import { at, diffOf } from '../../gates/support.ts';
import { project } from '../../queries/support.ts';

const SHOP = `
  //- shop/models.py
  class «=User»User:
      def __init__(self):
          self.«=email»email = ""
          self.age = 0
  def load(): return «made»User()
  //- shop/__init__.py
  from .models import User as Customer, load
  «=Buyer»Buyer = Customer
  //- mail.py
  from shop import Customer as Person, Buyer, load
  def send(person: «renamed»Person): return person.«read»email
  def greet(buyer: "«second»Buyer"): return load().age
`;

describe('questions', () => {
  it('find consumers under other names', async () => {
    const { usages, at: place } = await project(SHOP);
    const { consumers } = usages('User');
    expect(place(consumers, 'made')).toMatchObject({ kind: 'instantiates', renamed: false });
    expect(place(consumers, 'renamed')).toMatchObject({ name: 'Person', renamed: true });
    expect(place(consumers, 'second')).toMatchObject({ name: 'Buyer', renamed: true });
  });

  it('about a field leave out those who use only its class', async () => {
    const { impact, labels } = await project(SHOP);
    expect(labels(impact('email').consumers)).toEqual(['read']);
  });
});

describe('diff', () => {
  const files = {
    'models.py': `from dataclasses import dataclass
@dataclass
class User:
    email: str
def load(id) -> User | None:
    if id:
        print('a\\nb')
        print(id)
    return None
`,
    'mail.py': 'from models import User, load\ndef send():\n    return load(1).email, User(email="")\n',
  };
  const edited = (from, to) => diffOf(files, { 'models.py': [from, to] });

  it.each([
    ['a renamed field', 'email', 'address', ['mail.py:3:20', 'mail.py:3:32']],
    ['a new required field', 'email: str', 'email: str\n    age: int', ['mail.py:3:27']],
    ['a new required parameter', '(id)', '(id, strict)', ['mail.py:3:12']],
    ['a new optional parameter', '(id)', '(id, *, strict=False)', []],
    ['a renamed function', 'load', 'fetch', ['mail.py:1:26', 'mail.py:3:12']],
  ])('finds what is broken by %s', async (_, from, to, expected) => {
    expect((await edited(from, to)).broken.map(at)).toEqual(expected);
  });

  it('finds the import of a deleted module', async () => {
    expect((await diffOf(files, { 'models.py': undefined })).broken.map(at)).toContain('mail.py:1:6');
  });

  it.each([
    ['a statement leaves a block', '        print(id)', '    print(id)'],
    ['a statement enters a block', '    return None', '        return None'],
    ['the text around an escape changes', 'nb', 'nc'],
    ['a value becomes a tuple', 'print(id)', 'print((id,))'],
  ])('sees a body change when %s', async (_, from, to) => {
    expect((await edited(from, to)).changes).toMatchObject([{ change: 'body', symbol: 'models.py::load::function' }]);
  });

  it.each([
    ['the width of indentation', /    /g, '\t'],
    ['quotes', /'/g, '"'],
    ['comments and continuations', 'if id:', 'if \\\n      id:  # set'],
  ])('sees no change in %s', async (_, from, to) => {
    expect((await edited(from, to)).changes).toEqual([]);
  });
});
