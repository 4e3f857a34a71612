# Writes OUTPUT, which defines assets.h's Assets() as the contents of FILES.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"/assets/${name}\", \"${type${extension}}\", \"${bytes}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/web/assets.h\"

std::span<const citecast::Asset> citecast::Assets() {
  using std::operator\"\"sv;
  static constexpr Asset kAssets[] = {
${rows}  };
  return kAssets;
}
")
