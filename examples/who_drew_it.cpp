// Enrols two people from labelled ink, then tells who drew each stroke of another page.
// Run it from the top of the repository.
#include <cstdio>
#include <string>

#include <ductus/io.hpp>
#include <penid/profile.hpp>

int fail(const ductus::Error& error) {
  std::puts(error.message.c_str());
  return 1;
}

int main() {
  const auto team = ductus::read_ink_file("examples/ink/team.json");
  if (!team) return fail(team.error());
  const auto page = ductus::read_ink_file("examples/ink/shared_page.json");
  if (!page) return fail(page.error());

  const auto profile = penid::enroll(*team);
  if (!profile) return fail(profile.error());

  for (const ductus::Stroke& stroke : page->front().strokes) {
    const auto who = profile->identify(stroke);
    if (!who) return fail(who.error());
    const std::string name(who->writer.value_or("unknown"));
    std::printf("%-8s confidence %.2f, novelty %.2f\n", name.c_str(), who->confidence,
                who->novelty);
  }
}
