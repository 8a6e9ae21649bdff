export const flowRequests = {};
