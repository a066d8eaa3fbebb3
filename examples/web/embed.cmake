# cmake -DFILES=a;b -DOUTPUT=assets.cpp -P embed.cmake compiles files in, each as /ITS_NAME.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE "${path}" size)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "      {\"/${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"assets.hpp\"

std::span<const ductus::web::Asset> ductus::web::assets() {
  static constexpr Asset all[] = {
${entries}  };
  return all;
}
")
