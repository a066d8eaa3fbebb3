// Names the writer while a stroke is being drawn. A recorded page stands in for the pen's events;
// its third writer is not enrolled, and becomes a newcomer. Run it from the top of the repository.
#include <cstdio>
#include <string>

#include <ductus/io.hpp>
#include <penid/tracker.hpp>

std::string name_of(const ductus::Result<penid::Tracked>& who) {
  if (!who) return who.error().message;
  if (who->newcomer) return "newcomer " + std::to_string(*who->newcomer);
  return std::string(who->writer.value_or("unknown"));
}

int main() {
  const auto team = ductus::read_ink_file("examples/ink/team.json");
  const auto page = ductus::read_ink_file("examples/ink/shared_page.json");
  const auto profile = team ? penid::enroll(*team) : team.error();
  if (!page || !profile) {
    std::puts((page ? profile.error() : page.error()).message.c_str());
    return 1;
  }

  penid::Tracker tracker(*profile, {.context = true});
  const int pointer = 1;
  for (const ductus::Stroke& s : page->front().strokes) {
    for (std::size_t i = 0; i < s.size(); ++i) {
      const ductus::PenSample event{
          s.x[i], s.y[i], s.t[i], s.pressure[i], {s.tilt_x[i], s.tilt_y[i]}};
      if (!tracker.add(pointer, event)) return 1;
      if (i == 10) std::printf("at first %-12s", name_of(tracker.provisional(pointer)).c_str());
    }
    std::printf("at pen-up %s\n", name_of(tracker.finish(pointer)).c_str());
  }
}
