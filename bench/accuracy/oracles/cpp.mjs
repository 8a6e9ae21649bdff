export { default } from './c.mjs';
