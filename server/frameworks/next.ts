import type { Framework } from './kit/framework.ts';
import { joinRoute, verbOf } from './kit/routes.ts';

/** `app/(shop)/users/[id]/route.ts` and `pages/api/users.ts` */
const APP_FILE = /(?:^|\/)app\/((?:.+\/)?)(route|page)\.[jt]sx?$/;
const PAGES_FILE = /(?:^|\/)pages\/(api\/.*?)(?:index)?\.[jt]sx?$/;

export const next: Framework = {
  entryNames: 'getServerSideProps getStaticProps getStaticPaths getInitialProps generateMetadata generateStaticParams',
  fileRoutes(path) {
    const [, directory, role] = APP_FILE.exec(path) ?? [];
    const route = directory?.replace(/\([^/]*\)\//g, '') ?? PAGES_FILE.exec(path)?.[1];
    if (route === undefined) return undefined;
    const argument = joinRoute(route);
    if (role === 'route') return (name) => (verbOf(name) === name ? { name, argument } : undefined);
    return (name) => (name === 'default' ? { name: role ? 'GET' : 'ANY', argument } : undefined);
  },
};
