import type { Framework } from './kit/framework.ts';

/** With Doctrine. */
export const symfony: Framework = {
  annotations: 'AsEventListener AsMessageHandler AsCommand AsCronTask AsPeriodicTask AsTwigFilter AsTwigFunction',
  injections: 'Required',
  subscribers: 'AsEventListener AsMessageHandler',
  conventions: [
    { files: /\.php$/, annotated: /^As[A-Z]|^(Autoconfigure\w*|Entity|Embeddable|MappedSuperclass)$/ },
    {
      packages: 'symfony/framework-bundle',
      bases:
        'Kernel Command Voter AbstractExtension EventSubscriberInterface ConstraintValidator Fixture AbstractMigration',
    },
  ],
};
