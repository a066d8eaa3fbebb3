// Exact 10-NN over the paper's 24 features: Ductus against FAISS flat, nanoflann and Eigen brute
// force, on one thread. It prints rows for the table of docs/performance.md.
// Usage: peers_knn [INK_FILE]
// The strokes are generated, unless a file of pen ink is given; then the largest size is its own.

#include <faiss/IndexFlat.h>
#include <faiss/utils/distances.h>

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <nanoflann.hpp>
#include <span>
#include <string>
#include <vector>

#include "../../tests/support/hands.hpp"
#include "ductus/io.hpp"
#include "penid/features.hpp"
#include "penid/knn.hpp"

namespace {

constexpr int dimensions = penid::paper_feature_count;
constexpr std::size_t k = 10;
constexpr std::size_t query_count = 512;
using Point = penid::PaperFeatures;
using Points = std::span<const Point>;
using Rows = Eigen::Matrix<float, Eigen::Dynamic, dimensions, Eigen::RowMajor>;

/// Gives each query's squared distance to its tenth neighbour, to be checked.
using Search = std::function<void(Points queries, float* tenth)>;

struct Contestant {
  std::string name;
  Search search;
  bool batched = false;  ///< It needs many queries at once.
  std::vector<double> seconds{};
};

Eigen::Map<const Rows> as_rows(Points points) {
  return {points[0].data(), static_cast<Eigen::Index>(points.size()), dimensions};
}

std::vector<Point> standardised_features(const char* file) {
  std::vector<Point> points;
  if (file != nullptr) {
    const auto inks = ductus::read_ink_file(file);
    if (!inks) std::puts(inks.error().message.c_str());
    for (std::size_t i = 0; inks && i < inks->size(); ++i) {
      for (const ductus::Stroke& stroke : (*inks)[i].strokes) {
        if (const auto features = penid::paper_features(stroke)) points.push_back(*features);
      }
    }
  } else {
    const auto hands = ductus::testing::crowd(10, 1);
    ductus::detail::Random random(2);
    while (points.size() < 100'000 + query_count) {
      points.push_back(*penid::paper_features(scribble(hands[points.size() % 10], random)));
    }
  }
  if (points.size() < 5'000 + query_count) return {};
  ductus::detail::Random(3).shuffle(std::span(points));
  Eigen::Map<Rows> rows(points[0].data(), static_cast<Eigen::Index>(points.size()), dimensions);
  rows.rowwise() -= rows.colwise().mean().eval();
  rows.array().rowwise() /= (rows.array().square().colwise().mean().sqrt() + 1e-9F).eval();
  return points;
}

Search ductus_search(Points points) {
  return [index = *penid::KnnIndex<dimensions>::build(points)](Points queries, float* tenth) {
    std::array<penid::Neighbour, k> room;
    for (const Point& query : queries) {
      *tenth++ = static_cast<float>(index.nearest(query, room).back().squared_distance);
    }
  };
}

Search faiss_search(Points points, bool through_blas) {
  const auto index = std::make_shared<faiss::IndexFlatL2>(dimensions);
  index->add(static_cast<faiss::idx_t>(points.size()), points[0].data());
  return
      [index, through_blas, distances = std::vector<float>(query_count * k),
       labels = std::vector<faiss::idx_t>(query_count * k)](Points queries, float* tenth) mutable {
        faiss::distance_compute_blas_threshold = through_blas ? 1 : 1 << 30;
        index->search(static_cast<faiss::idx_t>(queries.size()), queries[0].data(), k,
                      distances.data(), labels.data());
        for (std::size_t q = 0; q < queries.size(); ++q) tenth[q] = distances[q * k + k - 1];
      };
}

Search nanoflann_search(Points points, int leaf_size) {
  using Tree = nanoflann::KDTreeEigenMatrixAdaptor<Rows, dimensions, nanoflann::metric_L2>;
  const auto rows = std::make_shared<Rows>(as_rows(points));
  const auto tree = std::make_shared<Tree>(dimensions, std::cref(*rows), leaf_size);
  return [rows, tree](Points queries, float* tenth) {
    std::array<Eigen::Index, k> labels;
    std::array<float, k> distances;
    for (const Point& query : queries) {
      tree->query(query.data(), k, labels.data(), distances.data());
      *tenth++ = distances.back();
    }
  };
}

/// |p|² - 2 p·q for a tile of points and `width` queries at a time, then a scan that skips whole
/// runs of points that are too far.
Search eigen_search(Points points, Eigen::Index width) {
  constexpr Eigen::Index tile = 1024;
  constexpr Eigen::Index run = 32;
  using Best = std::array<std::pair<float, Eigen::Index>, k>;
  const Eigen::Index count = as_rows(points).rows();
  std::vector<Eigen::MatrixXf> tiles;
  for (Eigen::Index first = 0; first < count; first += tile) {
    const auto part = as_rows(points).middleRows(first, std::min(tile, count - first));
    const Eigen::Index padded = (part.rows() + run - 1) / run * run;
    Eigen::MatrixXf& added =
        tiles.emplace_back(Eigen::MatrixXf::Constant(padded, dimensions + 1, 0));
    added.col(dimensions).setConstant(1e30F);
    added.topRows(part.rows()) << -2 * part, part.rowwise().squaredNorm();
  }
  return [tiles, width, scores = Eigen::MatrixXf(tile, width),
          group = Eigen::MatrixXf(Eigen::MatrixXf::Ones(dimensions + 1, width)),
          best = std::vector<Best>(static_cast<std::size_t>(width))](Points queries,
                                                                     float* tenth) mutable {
    for (Eigen::Index first = 0; first < as_rows(queries).rows(); first += width) {
      group.topRows(dimensions) = as_rows(queries).middleRows(first, width).transpose();
      for (Best& one : best) one.fill({1e29F, 0});
      Eigen::Index offset = 0;
      for (const Eigen::MatrixXf& part : tiles) {
        scores.topRows(part.rows()).noalias() = part * group;
        for (Eigen::Index q = 0; q < width; ++q) {
          Best& top = best[static_cast<std::size_t>(q)];
          for (Eigen::Index start = 0; start < part.rows(); start += run) {
            if (scores.col(q).segment<run>(start).minCoeff() >= top.back().first) continue;
            for (Eigen::Index i = start; i < start + run; ++i) {
              if (scores(i, q) >= top.back().first) continue;
              std::size_t place = k - 1;
              for (; place > 0 && scores(i, q) < top[place - 1].first; --place)
                top[place] = top[place - 1];
              top[place] = {scores(i, q), offset + i};
            }
          }
        }
        offset += part.rows();
      }
      for (Eigen::Index q = 0; q < width; ++q) {
        *tenth++ = best[static_cast<std::size_t>(q)].back().first + group.col(q).squaredNorm() - 1;
      }
    }
  };
}

/// Prints one row. The contestants take turns, so that a slow spell falls on all alike.
void race(std::vector<Contestant> field, Points queries, bool many, std::size_t size) {
  constexpr int rounds = 5;
  std::erase_if(field, [many](const Contestant& one) { return one.batched && !many; });
  std::vector<float> expected(queries.size());
  std::vector<float> found(queries.size());
  field[0].search(queries, expected.data());
  const std::size_t step = many ? queries.size() : 1;
  for (int round = 0; round < rounds; ++round) {
    for (Contestant& one : field) {
      const auto start = std::chrono::steady_clock::now();
      for (std::size_t q = 0; q < queries.size(); q += step)
        one.search(queries.subspan(q, step), &found[q]);
      one.seconds.push_back(
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      const auto agree = [](float a, float b) { return std::abs(a - b) <= 1e-3F * (1 + a); };
      if (std::ranges::equal(expected, found, agree)) continue;
      std::fprintf(stderr, "%s and Ductus disagree\n", one.name.c_str());
      std::exit(1);
    }
  }
  const auto microseconds = [&](const Contestant& one) {
    return 1e6 * std::ranges::min(one.seconds) / static_cast<double>(queries.size());
  };
  const Contestant& rival =
      *std::ranges::min_element(std::span(field).subspan(1), {}, microseconds);
  std::printf("| exact 10-NN, %s, %zu strokes | %.1f | %s | %.1f | %.2fx |\n",
              many ? "each of many queries" : "one query", size, microseconds(field[0]),
              rival.name.c_str(), microseconds(rival),
              microseconds(rival) / microseconds(field[0]));
  for (const Contestant& one : field)
    std::fprintf(stderr, "  %s: %.1f\n", one.name.c_str(), microseconds(one));
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Point> all = standardised_features(argc > 1 ? argv[1] : nullptr);
  if (all.empty()) {
    std::fprintf(stderr, "it takes %zu strokes or more\n", 5'000 + query_count);
    return 1;
  }
  const Points queries = Points(all).last(query_count);
  for (const std::size_t size : {std::size_t{5'000}, all.size() - query_count}) {
    const Points points = Points(all).first(size);
    const std::vector<Contestant> field{
        {"Ductus", ductus_search(points)},
        {"FAISS flat", faiss_search(points, false)},
        {"FAISS flat, BLAS", faiss_search(points, true), true},
        {"nanoflann, leaves of 10", nanoflann_search(points, 10)},
        {"nanoflann, leaves of 32", nanoflann_search(points, 32)},
        {"Eigen brute force", eigen_search(points, 1)},
        {"Eigen brute force, 32 at once", eigen_search(points, 32), true},
    };
    for (const bool many : {false, true}) race(field, queries, many, size);
  }
}
