#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <unordered_map>

#include "benchmark.h"
#include "crumple/authoring/export.h"
#include "crumple/authoring/files.h"
#include "crumple/content.h"
#include "failure.h"

namespace crumple::bench {
namespace {

using app::or_throw;
using app::RunFailed;

/// Cuts up to `most` of the triangles in four, and returns how many.
std::size_t quarter_triangles(authoring::Mesh& mesh, std::size_t most) {
  std::unordered_map<std::uint64_t, std::uint32_t> middles;
  const auto middle_of = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] =
        middles.try_emplace(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b),
                            static_cast<std::uint32_t>(mesh.positions.size()));
    if (is_new) {
      mesh.positions.push_back(0.5F * (mesh.positions[a] + mesh.positions[b]));
      mesh.normals.push_back(mesh.normals[a]);
    }
    return entry->second;
  };
  const std::size_t count = std::min(most, mesh.triangle_count());
  for (std::size_t first = 0; first < 3 * count; first += 3) {
    const std::uint32_t a = mesh.indices[first];
    const std::uint32_t b = mesh.indices[first + 1];
    const std::uint32_t c = mesh.indices[first + 2];
    const std::uint32_t ab = mesh.indices[first + 1] = middle_of(a, b);
    const std::uint32_t ca = mesh.indices[first + 2] = middle_of(c, a);
    const std::uint32_t bc = middle_of(b, c);
    mesh.indices.insert(mesh.indices.end(), {ab, b, bc, ca, bc, c, ab, bc, ca});
  }
  return count;
}

void write_dense_sedan(const std::filesystem::path& file, std::size_t triangles) {
  authoring::Vehicle sedan =
      or_throw<RunFailed>(authoring::fit(content::sedan_model(), {.tessellate = false}));
  for (std::size_t cuts = (triangles - sedan.model.triangle_count()) / 3; cuts > 0;) {
    for (authoring::Mesh& mesh : sedan.model.meshes) {
      mesh.attributes.clear();
      cuts -= quarter_triangles(mesh, cuts);
    }
  }
  or_throw<RunFailed>(authoring::write_files(
      std::array{authoring::OutputFile{file, authoring::glb_bytes(sedan, sedan.model.meshes)}}));
}

struct Cost {
  double seconds = 0.0;
  double bytes = 0.0;
};

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

/// In a process of its own, because a process's peak of memory cannot be reset.
Cost cost_of(const std::function<void()>& work) {
  malloc_trim(0);  // Or the work would use, unseen, the pages that earlier benchmarks have freed.
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw RunFailed("cannot start a process to measure");
  Cost cost;
  if (child == 0) {
    const double before = peak_bytes();
    const auto start = std::chrono::steady_clock::now();
    work();
    cost = {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            peak_bytes() - before};
    _exit(write(ends[1], &cost, sizeof cost) < 0 ? 1 : 0);
  }
  close(ends[1]);
  const bool has_answer = read(ends[0], &cost, sizeof cost) == sizeof cost;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (!has_answer) throw RunFailed("the measured process failed");
  return cost;
}

/// The medians of `runs` of each size, in turn.
Figures compare_fits(double Cost::* figure, std::size_t runs) {
  const auto file_for = [](std::size_t triangles) {
    std::filesystem::path file =
        std::filesystem::temp_directory_path() /
        ("crumple-bench-" + std::to_string(getpid()) + "-" + std::to_string(triangles) + ".glb");
    cost_of([&] { write_dense_sedan(file, triangles); });
    return file;
  };
  const auto measure = [&](const std::filesystem::path& file) {
    return cost_of([&] {
             or_throw<RunFailed>(authoring::fit(or_throw<RunFailed>(authoring::read_model(file))));
           }).*
           figure;
  };
  const std::filesystem::path large = file_for(2'000'000);
  const std::filesystem::path small = file_for(200'000);
  std::vector<double> ours(runs);
  std::vector<double> reference(runs);
  for (std::size_t run = 0; run < runs; ++run) {
    ours[run] = measure(large);
    reference[run] = measure(small);
  }
  std::filesystem::remove(large);
  std::filesystem::remove(small);
  return {median(ours), median(reference)};
}

}  // namespace

Figures fit_time() { return compare_fits(&Cost::seconds, 3); }

Figures fit_memory() {
  Figures figures = compare_fits(&Cost::bytes, 1);
  figures.most_bytes = 15 * figures.reference;
  return figures;
}

}  // namespace crumple::bench
