export const symbolRequests = {};
