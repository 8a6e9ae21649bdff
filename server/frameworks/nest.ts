import type { Framework } from './kit/framework.ts';

export const nest: Framework = {
  hooks: 'beforeApplicationShutdown intercept onModule* onApplication*',
  annotations: `MessagePattern EventPattern SubscribeMessage OnEvent Cron Interval Timeout Process Sse GrpcMethod
    Query Mutation Subscription ResolveField`,
  pathAnnotations: 'Controller',
  conventions: [{ annotated: 'Module Controller Resolver WebSocketGateway Catch Processor' }],
  subscribers: 'CommandHandler QueryHandler EventsHandler',
};
