#include "ductus/atomic_file.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <iterator>

#include "support/scratch.hpp"

namespace ductus::testing {
namespace {

std::ptrdiff_t files_in(const Scratch& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST_CASE("a file changes only when it is committed") {
  const Scratch folder;
  folder.write("a", "old");
  {
    auto file = AtomicFile::create(folder.path("a"));
    REQUIRE(file);
    CHECK(file->write("new"));
    CHECK(folder.read("a") == "old");
  }
  CHECK(folder.read("a") == "old");
  CHECK(write_file(folder.path("a"), "new"));
  CHECK(folder.read("a") == "new");
  CHECK(files_in(folder) == 1);
  CHECK(contains(write_file(folder.path("no/b"), "").error().message, "no/b: No such file"));
}

TEST_CASE("a file that must not be replaced is not, even if it appears meanwhile") {
  const Scratch folder;
  auto late = AtomicFile::create(folder.path("a"), {.replace = false});
  REQUIRE(late);
  CHECK(write_file(folder.path("a"), "first", {.replace = false}));
  CHECK(contains(late->commit().error().message, "already exists"));
  CHECK(!write_file(folder.path("a"), "second", {.replace = false}));
  CHECK(folder.read("a") == "first");
  CHECK(files_in(folder) == 1);
}

TEST_CASE("a private file stays private, and a link stays a link") {
  namespace fs = std::filesystem;
  const Scratch folder;
  const fs::perms owner = fs::perms::owner_read | fs::perms::owner_write;
  folder.write("a", "public");
  CHECK(write_file(folder.path("a"), "secret", {.owner_only = true}));
  CHECK(fs::status(folder.path("a")).permissions() == owner);
  fs::create_symlink("a", folder.path("link"));
  CHECK(write_file(folder.path("link"), "newer"));
  CHECK(fs::is_symlink(folder.path("link")));
  CHECK(folder.read("a") == "newer");
  CHECK(fs::status(folder.path("a")).permissions() == owner);
}

}  // namespace
}  // namespace ductus::testing
