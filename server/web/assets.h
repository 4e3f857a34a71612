#ifndef CITECAST_SERVER_WEB_ASSETS_H_
#define CITECAST_SERVER_WEB_ASSETS_H_

#include <span>
#include <string_view>

namespace citecast {

// A file of the page.
struct Asset {
  const char* path;  // As in "/assets/index.html".
  const char* type;
  std::string_view text;
};

// embed.cmake writes the definition.
std::span<const Asset> Assets();

}  // namespace citecast

#endif  // CITECAST_SERVER_WEB_ASSETS_H_
