#include <algorithm>

#include "base/message.h"
#include "base/shape_checks.h"
#include "body/definition_data.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

bool is_in_reach(Vec3 point) {
  return Box{Vec3(-furthest_point), Vec3(furthest_point)}.contains(point);
}

Result<void> check_fitting(const PartDescription& part, const BodyDescription& body) {
  if (auto checked = validate(part.hinge); !checked) return checked;
  if (part.collision.empty()) return error_of("it has no collision; allowed: one shape or more");
  Result<void> shapes = first_error({check_shapes("collision", part.collision, furthest_point),
                                     check_shapes("remains", part.remains, furthest_point)});
  if (!shapes) return shapes;
  if (part.parent && (*part.parent >= body.parts.size() || body.parts[*part.parent].parent))
    return error_of("its parent is ", *part.parent, "; allowed: another part that has no parent");
  for (const std::size_t shape : part.body_shapes) {
    const auto lists_it = [&](const PartDescription& each) {
      return std::ranges::count(each.body_shapes, shape) > 0;
    };
    if (shape >= body.collision.size() || std::ranges::count_if(body.parts, lists_it) > 1) {
      return error_of("it takes the body's shape ", shape, "; allowed: under ",
                      body.collision.size(), ", and taken by no other part");
    }
  }
  return {};
}

Result<void> check_fitting(const PaneDescription& pane, const BodyDescription& body) {
  if (auto checked = validate(pane.glazing); !checked) return checked;
  if (pane.points.empty() || pane.points.size() > most_fittings ||
      !std::ranges::all_of(pane.points, is_in_reach)) {
    return error_of("it has ", pane.points.size(), " points; allowed: 1 to ", most_fittings,
                    ", all within ", furthest_point, " m of the origin");
  }
  if (pane.parent && *pane.parent >= body.parts.size())
    return error_of("its parent is part ", *pane.parent, ", but the body has ", body.parts.size());
  return {};
}

template <typename Fitting>
Result<void> check_fittings(std::string_view kind, const std::vector<Fitting>& list,
                            const BodyDescription& body) {
  if (list.size() > most_fittings)
    return error_of("there are ", list.size(), " ", kind, "s; allowed: up to ", most_fittings);
  for (const Fitting& each : list) {
    if (each.name.size() > longest_fitting_name)
      return error_of("a ", kind, "'s name has ", each.name.size(), " bytes; allowed: up to ",
                      longest_fitting_name);
    if (each.name.empty() || std::ranges::count(list, each.name, &Fitting::name) > 1)
      return error_of("a ", kind, " is called \"", each.name,
                      "\"; allowed: a name of its own for each");
    if (auto checked = check_fitting(each, body); !checked)
      return error_of(kind, " ", each.name, ": ", checked.error().message);
  }
  return {};
}

}  // namespace

Result<void> check_description(const BodyDescription& description) {
  if (auto checked = validate(description.profile); !checked) return checked;
  if (auto checked = validate(description.settings); !checked) return checked;
  if (description.collision.empty() && !description.profile.bounds)
    return error_of("a body needs collision shapes or profile.bounds to place its lattice");
  if (auto checked = check_shapes("collision", description.collision, furthest_point); !checked)
    return checked;
  for (const WheelDescription& wheel : description.wheels) {
    if (is_in_reach(wheel.centre) && wheel.radius >= 0.0F && wheel.radius <= furthest_point)
      continue;
    return error_of("a wheel is at ", wheel.centre, " with a radius of ", wheel.radius,
                    "; allowed: within ", furthest_point, " m of the origin, and 0 to ",
                    furthest_point, " m");
  }
  if (auto checked = check_fittings("part", description.parts, description); !checked)
    return checked;
  std::size_t taken = 0;
  for (const PartDescription& part : description.parts)
    taken += part.remains.empty() ? part.body_shapes.size() : 0;
  if (taken > 0 && taken >= description.collision.size())
    return error_of("the parts take all of the body's collision; allowed: at least one shape left");
  return check_fittings("pane", description.panes, description);
}

}  // namespace crumple
