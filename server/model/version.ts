// The build fills these in. Code that runs straight from source has neither.
declare const KNOCKON_VERSION: string | undefined;
declare const KNOCKON_BUILD: string | undefined;

export const VERSION = typeof KNOCKON_VERSION === 'string' ? KNOCKON_VERSION : '0.0.0';

/** Differs between any two builds that could give different graphs or speak different protocols. */
export const BUILD_ID = typeof KNOCKON_BUILD === 'string' ? KNOCKON_BUILD : 'source';
