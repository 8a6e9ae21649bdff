import type { Framework } from './kit/framework.ts';

const HANDLERS = `IRequestHandler INotificationHandler IStreamRequestHandler RequestHandler AsyncRequestHandler
  NotificationHandler IPipelineBehavior IRequestPreProcessor IRequestPostProcessor IRequestException*
  ICommandHandler IQueryHandler IConsumer IHandleMessages AbstractValidator`;

/** With MassTransit, NServiceBus, Rebus and FluentValidation, which also find a class by the type that it takes. */
export const mediatr: Framework = { handlerBases: HANDLERS, conventions: [{ bases: HANDLERS }] };
