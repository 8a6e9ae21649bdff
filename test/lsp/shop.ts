// A small program with a renamed import, an interface with two implementations, an entry point and a test.
export const SHOP = `
  //- src/user.ts
  export interface «=User»User {
    «=email»email: string;
    name: string;
  }
  export function «=greet»greet(user: «User»User): string {
    return user.«email»email + user.name;
  }
  export function «=unused»unused() {}
  //- src/index.ts
  export { «User»User as «new»Account } from './user';
  //- src/mail.ts
  import { «User»Account } from './index';
  import { «greet»greet } from './user';
  export function «=send»send(to: «User,alias»Account) {
    const «local»face = '😀'; return face + «greet»greet(to) + to.«email,astral»email;
  }
  export function «=main»main() {
    «send»send({ «email»email: 'a', name: 'b' });
  }
  //- src/store.ts
  export interface «=Store»Store {
    «=save»save(): void;
  }
  export class «=Disk»Disk implements Store {
    «=diskSave»save() {}
  }
  export class «=Fast»Fast extends Disk {
    «=fastSave»save() {}
  }
  export function flush(store: Store) {
    store.«save»save();
  }
  //- src/user.test.ts
  import { «greet»greet } from './user';
  it('greets', () => {
    «greet»greet({ «email»email: 'a', name: 'b' });
  });
`;
