// Misuses every function that the headers declare, in each of its parameters.

#include <map>
#include <set>
#include <sstream>
#include <thread>

#include "car.h"
#include "cooked/sample.h"

namespace crumple::testing {
namespace {

struct Parameter {
  std::string type;
  std::string name;
};

/// What to pass for one parameter.
struct Argument {
  std::uint64_t whole = 0;
  float real = 0.5F;
  bool is_null = false;
  std::optional<std::uint32_t> size{};  ///< In place of its struct's own.
};

/// Holds what one argument points to: a zeroed record, or a text that is a key.
template <typename T>
class Passed {
 public:
  explicit Passed(const Argument& argument) {
    if constexpr (std::is_pointer_v<T>) {
      using Record = std::remove_const_t<std::remove_pointer_t<T>>;
      auto* record = new (room_.data()) Record{};
      if constexpr (has_size<Record>) record->size = argument.size.value_or(sizeof(Record));
      value = argument.is_null ? nullptr : record;
    } else {
      value = std::is_floating_point_v<T> ? static_cast<T>(argument.real)
                                          : static_cast<T>(argument.whole);
    }
  }

  T value{};

 private:
  alignas(8) std::array<std::byte, 512> room_{};
};

struct Function {
  template <typename... Types>
  Function(std::string called, crumple_status (*function)(Types...), const char* declared)
      : name(std::move(called)), is_sized{has_size<std::remove_pointer_t<Types>>...} {
    call = [function](const std::vector<Argument>& arguments) {
      return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return function(Passed<Types>(arguments[Index]).value...);
      }(std::index_sequence_for<Types...>());
    };
    std::istringstream list(declared);
    for (std::string each; std::getline(list >> std::ws, each, ',');)
      parameters.push_back({each.substr(0, each.rfind(' ')), each.substr(each.rfind(' ') + 1)});
  }

  std::string name;
  std::vector<bool> is_sized;
  std::vector<Parameter> parameters;
  std::function<crumple_status(const std::vector<Argument>&)> call;
};

const std::vector<Function>& every_function() {
  static const std::vector<Function> functions{
#define FUNCTION(name, parameters) Function(#name, name, parameters),
#include "functions.inc"
  };
  return functions;
}

/// A live handle of each type. They are destroyed with it, if a call has not done that.
class Handles {
 public:
  explicit Handles(bool is_in_world, const crumple_physics& table = bare_table()) {
    static const Bytes file = write_cooked(sample_cooked()).value();
    const crumple_cooked cooked = make(crumple_cooked_open, file.data(), file.size());
    const crumple_definition definition = make(crumple_cooked_create_definition, cooked, "cart");
    const crumple_world world = make(crumple_world_create, &table, nullptr);
    const crumple_body body = is_in_world ? add_car(world, definition, 1)
                                          : make(crumple_body_create, definition, nullptr);
    EXPECT_DONE(crumple_body_hit(body, &nose_hit));
    of = {{"crumple_cooked", cooked},
          {"crumple_definition", definition},
          {"crumple_world", world},
          {"crumple_body", body},
          {"crumple_mesh", make(crumple_mesh_create, definition, given(crumple_rest_vertices{}))},
          {"crumple_atlas",
           is_in_world ? make(crumple_world_update_atlas, world) : make(crumple_atlas_create, 0U)},
          {"crumple_settings",
           settings_with(is_in_world ? CRUMPLE_SETTINGS_WORLD : CRUMPLE_SETTINGS_PROFILE, {})}};
  }
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles() { destroy(); }

  void destroy() {
    for (const Function& function : every_function()) {
      if (function.name.ends_with("_destroy")) function.call(arguments_for(function));
    }
  }

  /// Live handles, zeroed records, lists of one, and 0 or 1 for all else.
  std::vector<Argument> arguments_for(const Function& function) const {
    std::vector<Argument> arguments;
    for (const auto& [type, name] : function.parameters) {
      const bool is_one = name.ends_with("count") || name == "capacity" || name == "model";
      arguments.push_back({of.contains(type) ? of.at(type) : std::uint64_t{is_one}});
    }
    return arguments;
  }

  std::map<std::string, std::uint64_t> of;
};

/// Calls `test(handles, function, index)` for each parameter of each function, first with a body
/// and an atlas that stand alone, then with a world's.
template <typename Test>
void for_each_parameter(const Test& test) {
  for (const bool is_in_world : {false, true}) {
    for (const Function& function : every_function()) {
      const Handles handles(is_in_world);
      for (std::size_t index = 0; index < function.parameters.size(); ++index) {
        SCOPED_TRACE(function.name + ", " + function.parameters[index].name);
        test(handles, function, index);
      }
    }
  }
}

crumple_status call_with(const Handles& handles, const Function& function, std::size_t index,
                         const Argument& argument) {
  std::vector<Argument> arguments = handles.arguments_for(function);
  arguments[index] = argument;
  const crumple_status status = function.call(arguments);
  if (status != CRUMPLE_OK)
    EXPECT_THAT(crumple_last_error(), ::testing::StartsWith(function.name + ": "));
  return status;
}

#ifdef __ELF__
TEST(CSweep, TheLibraryExportsExactlyTheFunctionsThatAreSwept) {
  // These three take no handle and cannot fail.
  std::set<std::string> declared{"crumple_api_version", "crumple_last_error",
                                 "crumple_material_named"};
  EXPECT_EQ(crumple_api_version(), CRUMPLE_API_VERSION);
  EXPECT_EQ(crumple_material_named(nullptr), 0U);
  for (const Function& function : every_function()) declared.insert(function.name);

  std::set<std::string> exported;
  std::FILE* symbols = popen("'" CRUMPLE_NM "' -D --defined-only '" CRUMPLE_LIBRARY "'", "r");
  ASSERT_NE(symbols, nullptr);
  for (std::array<char, 1024> name{}; std::fscanf(symbols, "%*s %*s %1023s", name.data()) == 1;)
    exported.insert(name.data());
  EXPECT_EQ(pclose(symbols), 0);
  EXPECT_THAT(exported, ::testing::ContainerEq(declared));
}
#endif

TEST(CSweep, EveryBadHandleIsRefusedWithItsCause) {
  Handles stale(true);
  stale.destroy();
  const std::set<std::string> take_null_settings{
      "crumple_atlas_create", "crumple_scenery_define_tree", "crumple_settings_set_impact_row"};
  for_each_parameter([&](const Handles& handles, const Function& function, std::size_t index) {
    const auto& [type, name] = function.parameters[index];
    if (!handles.of.contains(type)) return;
    const std::uint64_t live = handles.of.at(type);
    const std::uint64_t other =
        handles.of.at(type == "crumple_mesh" ? "crumple_body" : "crumple_mesh");
    for (const auto& [handle, cause] : {std::pair<std::uint64_t, const char*>{0, "null"},
                                        {stale.of.at(type), "stale"},
                                        {other, "another kind"},
                                        {0xdeadbeef, "never gave out"},
                                        {~std::uint64_t{0}, "never gave out"},
                                        {live + 1000000, "never gave out"}}) {
      if (handle == 0 && type == "crumple_settings" && take_null_settings.contains(function.name))
        continue;
      const crumple_status status = call_with(handles, function, index, {handle});
      // An argument before a later handle may be refused first.
      EXPECT_NE(status, CRUMPLE_OK);
      if (index == 0) EXPECT_FAILS(status, CRUMPLE_ERROR_HANDLE, cause);
    }
  });
}

TEST(CSweep, ANullPointerIsRefusedUnlessItIsOptional) {
  const std::set<std::string> optional{"options",  "repair",  "wash",  "facing",
                                       "revision", "written", "pose",  "applied",
                                       "armed",    "removed", "motion"};
  for_each_parameter([&](const Handles& handles, const Function& function, std::size_t index) {
    const auto& [type, name] = function.parameters[index];
    if (!type.ends_with('*')) return;
    const crumple_status status = call_with(handles, function, index, {.is_null = true});
    if (type != "const char*" && !optional.contains(name) && !function.name.ends_with("view_point"))
      EXPECT_NE(status, CRUMPLE_OK);
  });
}

TEST(CSweep, ASizeThatNoVersionHasIsRefused) {
  for_each_parameter([&](const Handles& handles, const Function& function, std::size_t index) {
    if (!function.is_sized[index]) return;
    const bool works =
        call_with(handles, function, index, handles.arguments_for(function)[index]) == CRUMPLE_OK;
    for (const std::uint32_t size : {0U, 4U, 8U, 17U, 0xccccccccU}) {
      const crumple_status status = call_with(handles, function, index, {.size = size});
      EXPECT_NE(status, CRUMPLE_OK);
      if (works) EXPECT_FAILS(status, CRUMPLE_ERROR_SIZE, "has the size " + std::to_string(size));
    }
  });
}

TEST(CSweep, AnAbsurdNumberIsSurvivedAndAnUnknownConstantOrIndexIsRefused) {
  const std::set<std::string> bounded{"subject", "kind",   "state", "channel", "views", "part",
                                      "pane",    "sensor", "wheel", "model",   "mesh",  "type"};
  for_each_parameter([&](const Handles& handles, const Function& function, std::size_t index) {
    const auto& [type, name] = function.parameters[index];
    // Nothing can tell that an array is shorter than its count.
    if (type.starts_with("crumple_") || type.ends_with('*') || name.ends_with("count") ||
        name == "capacity")
      return;
    for (const float real : {-1.0F, 3e38F, INFINITY, NAN}) {
      const crumple_status status = call_with(handles, function, index, {0xfffffff0, real});
      if (bounded.contains(name)) EXPECT_NE(status, CRUMPLE_OK);
    }
    step_bare(handles.of.at("crumple_world"));
  });
}

TEST(CSweep, AWorldIsBusyInItsCallbacksOnEveryThread) {
  std::function<void()> inside;
  crumple_physics table = bare_table();
  table.user = &inside;
  table.before_step = [](void* user, float /*seconds*/) {
    (*static_cast<std::function<void()>*>(user))();
  };
  const Handles handles(true, table);
  int refused = 0;
  const auto call_all = [&](const char* cause) {
    for (const Function& function : every_function()) {
      const std::string& type = function.parameters[0].type;
      if (type != "crumple_world" && type != "crumple_body" && type != "crumple_atlas") continue;
      SCOPED_TRACE(function.name);
      const crumple_status status = function.call(handles.arguments_for(function));
      if (function.name == "crumple_world_respond") {
        EXPECT_DONE(status);
      } else {
        EXPECT_FAILS(status, CRUMPLE_ERROR_BUSY, cause);
        ++refused;
      }
    }
  };
  inside = [&] {
    call_all("a callback may not");
    std::thread(call_all, "another thread").join();
  };
  step_bare(handles.of.at("crumple_world"));
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace crumple::testing
