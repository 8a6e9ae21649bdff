export const gateRequests = {};
