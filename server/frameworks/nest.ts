import type { Framework } from './kit/framework.ts';
import type { Rule } from './kit/declaring.ts';
import { each, fieldOf, isThing, plain } from './kit/values.ts';

const setGlobalPrefix: Rule = (call, out) => {
  const except = each(call.option('exclude')).flatMap((one) => out.pathsOf(fieldOf(one, 'path') ?? one));
  out.settings.push({ prefix: out.pathsOf(call.arg(0))[0], except });
  return true;
};

const enableVersioning: Rule = (call, out) => {
  const type = call.option('type');
  const prefix = plain(call.option('prefix')) ?? 'v';
  if (!isThing(type) || type.name === 'URI')
    out.settings.push({
      versionPrefix: prefix === 'false' ? '' : prefix,
      defaultVersion: plain(each(call.option('defaultVersion'))[0]),
    });
  return true;
};

export const nest: Framework = {
  languages: 'typescript',
  packages: '@nestjs/common @nestjs/core @nestjs/platform-*',
  serves: { ignoresCase: true },
  versionAnnotations: 'Version',
  sketched: 'setGlobalPrefix enableVersioning',
  declares: { setGlobalPrefix, enableVersioning },

  hooks: 'beforeApplicationShutdown intercept onModule* onApplication*',
  annotations: `MessagePattern EventPattern SubscribeMessage OnEvent Cron Interval Timeout Process Sse GrpcMethod
    Query Mutation Subscription ResolveField`,
  pathAnnotations: 'Controller',
  conventions: [{ annotated: 'Module Controller Resolver WebSocketGateway Catch Processor' }],
  subscribers: 'CommandHandler QueryHandler EventsHandler',
};
