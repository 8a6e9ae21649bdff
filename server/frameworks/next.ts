import { scripts } from './kit/files.ts';
import type { Framework } from './kit/framework.ts';
import { routeOfFile, verbOf } from './kit/routes.ts';

const SEGMENT_FILES = String.raw`page|route|layout|template|default|loading|(global-)?(error|not-found)|forbidden|unauthorized|sitemap|robots|manifest|(icon|apple-icon|(opengraph|twitter)-image)\d*`;
const SEGMENT_EXPORTS = `default GET HEAD POST PUT PATCH DELETE OPTIONS metadata viewport generate* config dynamic
  dynamicParams revalidate fetchCache runtime preferredRegion maxDuration experimental_* unstable_* alt size contentType`;

/** `app/(shop)/users/[id]/route.ts` and `pages/api/users.ts` */
const APP_FILE = /(?:^|\/)app\/((?:.+\/)?)(route|page)\.[jt]sx?$/;
const PAGES_FILE = /(?:^|\/)pages\/(.+)\.[jt]sx?$/;

export const next: Framework = {
  entryNames: 'getServerSideProps getStaticProps getStaticPaths getInitialProps generateMetadata generateStaticParams',
  fileRoutes(path, uses) {
    const [, directory, role] = APP_FILE.exec(path) ?? [];
    const page = PAGES_FILE.exec(path)?.[1];
    const isApi = page?.startsWith('api/');
    const route = directory ?? (isApi || (page && uses('next')) ? page : undefined);
    // A folder or a file that starts with an underscore is private.
    if (route === undefined || /(?:^|\/)_/.test(route)) return undefined;
    const argument = routeOfFile(route.replaceAll('(.)', ''));
    if (role === 'route') return (name) => (verbOf(name) === name ? { name, argument } : undefined);
    return (name) => (name === 'default' ? { name: role || !isApi ? 'GET' : 'ANY', argument } : undefined);
  },
  conventions: [
    { packages: 'next', files: scripts(`app/(.+/)?(${SEGMENT_FILES})`), names: SEGMENT_EXPORTS },
    {
      packages: 'next',
      files: scripts('pages/.+'),
      names: 'default config runtime reportWebVitals get*Props getStaticPaths',
    },
    { packages: 'next', files: scripts('middleware|proxy'), names: 'default middleware proxy config runtime' },
    { packages: 'next', files: scripts('instrumentation(-client)?|mdx-components') },
  ],
};
