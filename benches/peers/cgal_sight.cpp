// Median time of one CGAL triangular-expansion visibility query, the peer for `sight_us`.
//   apt-get install libcgal-dev
//   g++ -O3 -DNDEBUG -std=c++17 cgal_sight.cpp -o cgal_sight -lgmp -lmpfr
//   ./cgal_sight LEVEL POINTS
// Reads only closed walls written one `points = [...]` a line.
#include <CGAL/Arr_naive_point_location.h>
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;

static std::vector<Point> points_in(std::string line) {
  std::replace_if(line.begin(), line.end(), [](char c) { return c == '[' || c == ']' || c == ','; }, ' ');
  std::istringstream numbers(line);
  std::vector<Point> points;
  for (double x, y; numbers >> x >> y;) points.emplace_back(x, y);
  return points;
}

int main(int argc, char** argv) {
  if (argc != 3) return std::cerr << "usage: cgal_sight LEVEL POINTS\n", 2;
  std::vector<Kernel::Segment_2> walls;
  std::ifstream level(argv[1]), eyes(argv[2]);
  for (std::string line; std::getline(level, line);) {
    if (line.rfind("points =", 0) != 0) continue;
    auto loop = points_in(line.substr(8));
    for (size_t i = 0; i < loop.size(); i++) walls.emplace_back(loop[i], loop[(i + 1) % loop.size()]);
  }
  Arrangement map;
  CGAL::insert(map, walls.begin(), walls.end());
  CGAL::Arr_naive_point_location<Arrangement> locator(map);
  CGAL::Triangular_expansion_visibility_2<Arrangement> sight(map);

  std::vector<std::pair<Point, Arrangement::Face_const_handle>> queries;
  for (double x, y; eyes >> x >> y;) {
    auto place = locator.locate(Point(x, y));
    if (auto face = boost::get<Arrangement::Face_const_handle>(&place)) queries.emplace_back(Point(x, y), *face);
  }
  std::vector<double> times;
  for (auto& [eye, face] : queries) {
    Arrangement seen;
    auto start = std::chrono::steady_clock::now();
    sight.compute_visibility(eye, face, seen);
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  std::cout << "{\"queries\": " << times.size() << ", \"sight_us\": " << times[times.size() / 2] << "}\n";
}
