#ifndef CITECAST_CLIENT_CLI_SIGNALS_H_
#define CITECAST_CLIENT_CLI_SIGNALS_H_

#include <stop_token>

namespace citecast {

// The first SIGINT or SIGTERM requests a stop, and a second one kills. Call it
// before any other thread starts, so that they all inherit the signal mask.
std::stop_token StopOnSignal();

}  // namespace citecast

#endif  // CITECAST_CLIENT_CLI_SIGNALS_H_
