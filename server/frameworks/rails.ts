import type { Framework } from './kit/framework.ts';

export const rails: Framework = {
  hooks: 'perform validate_each to_param to_partial_path as_json serializable_hash default_url_options',
  manifests: 'Gemfile',
  loads: [
    // A view is found by the name of an action, a record or a layout.
    /(^|\/)app\/(views|components)\/.+\.(?!rb$)\w+$/,
    /(^|\/)config\/((application|boot|environment)|(environments|initializers)\/.+)\.rb$/,
    /(^|\/)db\/\w*schema\.rb$/,
  ],
  runner: { command: 'rails', runs: /_test\.rb$/ },
  conventions: [
    { files: /(^|\/)app\/(controllers|mailers|helpers|channels|mailboxes|policies)\/.+\.rb$/, names: /^[A-Z]/ },
    { files: /(^|\/)db\/(\w*migrate\/.+|\w*schema)\.rb$/, names: '*', members: '*' },
    { files: /(^|\/)(config\/.+|db\/seeds|lib\/generators\/.+)\.rb$|\.(rake|ru)$/, names: /^[A-Z]/ },
  ],
};
