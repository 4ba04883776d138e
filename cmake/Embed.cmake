# Run as a script: writes OUTPUT, a C++ file that holds each of FILES (paths relative to ROOT, separated by commas).
string(REPLACE "," ";" files "${FILES}")
set(entries "")
foreach(name IN LISTS files)
  file(READ "${ROOT}/${name}" content)
  string(APPEND entries "      {\"${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"recipe/assets.hpp\"

std::span<const ompiup::recipe::EmbeddedFile> ompiup::recipe::embedded_files() {
  static const EmbeddedFile k_files[] = {
${entries}  };
  return k_files;
}
")
