#ifndef CITECAST_SERVER_HTTP_GAUGES_H_
#define CITECAST_SERVER_HTTP_GAUGES_H_

#include <string>

#include "server/backend.h"

namespace citecast {

// Reads the gauges off the server, and renders all its metrics.
std::string RenderMetrics(const Backend& backend);

}  // namespace citecast

#endif  // CITECAST_SERVER_HTTP_GAUGES_H_
