import type { Framework } from './kit/framework.ts';

export const gin: Framework = {
  renderers: 'HTML',
  templatePackages: 'github.com/gin-gonic/gin',
  languages: 'go',
  packages: 'github.com/gin-gonic/gin github.com/gofiber/fiber*',
  serves: { hasVerbs: true },
  middleware: 'Use',
  verbFirst: 'Handle Match',
  statics: 'Static StaticFS',
  groups: 'Group',
};
