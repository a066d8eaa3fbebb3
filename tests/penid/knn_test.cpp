#include "penid/knn.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "ductus/detail/random.hpp"
#include "support/allocations.hpp"

namespace ductus::testing {
namespace {

template <class Point>
std::vector<penid::Neighbour> brute_force(const std::vector<Point>& points, const Point& query,
                                          std::size_t count) {
  std::vector<penid::Neighbour> all;
  for (const Point& point : points) {
    double sum = 0;
    for (std::size_t d = 0; d < point.size(); ++d) {
      const double gap = static_cast<double>(point[d]) - query[d];
      sum += gap * gap;
    }
    all.push_back({static_cast<std::uint32_t>(all.size()), sum});
  }
  std::stable_sort(all.begin(), all.end(),
                   [](auto& a, auto& b) { return a.squared_distance < b.squared_distance; });
  all.resize(std::min(count, all.size()));
  return all;
}

using Coordinate = float (*)(ductus::detail::Random&);

template <std::size_t Dimensions>
void check_against_brute_force(Coordinate of_points, Coordinate of_queries) {
  using Index = penid::KnnIndex<Dimensions>;
  ductus::detail::Random random(Dimensions);
  const auto draw = [&](Coordinate coordinate) {
    typename Index::Point point;
    for (float& value : point) value = coordinate(random);
    return point;
  };
  for (const std::size_t size : {0U, 1U, 7U, 16U, 17U, 256U, 257U, 4200U}) {
    std::vector<typename Index::Point> points;
    while (points.size() < size) {
      const bool duplicate = !points.empty() && random.chance(0.2F);
      points.push_back(duplicate ? points[random.below(points.size())] : draw(of_points));
    }
    for (const Isa cap : {Isa::sse2, Isa::avx2, Isa::best}) {
      const auto index = Index::build(points, cap);
      REQUIRE(index);
      for (const std::size_t count : {1U, 10U, 10U, 10U, 16U, 17U, 40U}) {
        const auto query = size > 0 && random.chance(0.3F) ? points[size / 2] : draw(of_queries);
        std::vector<penid::Neighbour> room(count);
        const auto found = index->nearest(query, room);
        const auto expected = brute_force(points, query, count);
        REQUIRE(std::equal(
            found.begin(), found.end(), expected.begin(), expected.end(), [](auto& a, auto& b) {
              return a.index == b.index && std::abs(a.squared_distance - b.squared_distance) <=
                                               1e-12 * b.squared_distance;
            }));
      }
    }
  }
}

TEST_CASE("the KNN finds what a double-precision brute force finds") {
  using ductus::detail::Random;
  const Coordinate normal = [](Random& random) { return random.normal(); };
  Coordinate points = normal;
  Coordinate queries = nullptr;
  SUBCASE("scattered") {}
  SUBCASE("on a grid, with many ties") {
    points = [](Random& random) { return static_cast<float>(random.below(3)); };
  }
  SUBCASE("all in one place") {
    points = [](Random&) { return 5.0F; };
  }
  SUBCASE("closer together than single precision can tell") {
    points = [](Random& random) {
      return (random.chance(0.5F) ? 4096.0F : 0.0F) + static_cast<float>(random.below(8)) / 2048;
    };
  }
  SUBCASE("huge") {
    points = [](Random& random) { return 1e37F * random.normal(); };
  }
  SUBCASE("tiny") {
    points = [](Random& random) { return 1e-30F * random.normal(); };
  }
  SUBCASE("queried from far away") {
    points = [](Random& random) { return static_cast<float>(random.below(64)); };
    queries = [](Random& random) { return random.chance(0.5F) ? 0x1p20F : -0x1p110F; };
  }
  check_against_brute_force<3>(points, queries != nullptr ? queries : points);
  check_against_brute_force<24>(points, queries != nullptr ? queries : points);
}

TEST_CASE("the KNN refuses what is not finite, and searches without allocating") {
  using Index = penid::KnnIndex<3>;
  const float infinity = std::numeric_limits<float>::infinity();
  const std::vector<Index::Point> bad{{0, 0, 0}, {0, infinity, 0}};
  CHECK(Index::build(bad).error().message.starts_with("point 1 "));

  const auto index = Index::build(std::vector<Index::Point>{{0, 0, 0}, {3, 4, 0}});
  std::array<penid::Neighbour, 1> room{};
  CHECK(index->nearest(bad[1], room).empty());
  CHECK(allocations_in([&] { index->nearest({3, 4, 2}, room); }) == 0);
  CHECK(room[0] == penid::Neighbour{1, 4});
}

}  // namespace
}  // namespace ductus::testing
