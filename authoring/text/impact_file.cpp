#include <algorithm>
#include <set>

#include "crumple/authoring/files.h"
#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/typed_text.h"
#include "crumple/feedback_settings.h"
#include "text/refusal.h"
#include "text/setting_reading.h"

namespace crumple::authoring {
namespace {

constexpr int newest_impact_format = 1;
constexpr std::size_t most_in_list = 1024;

class ImpactSetReader {
 public:
  explicit ImpactSetReader(const std::filesystem::path& path)
      : problems_(path), set_{.file = path.string()} {
    const ImpactSet shipped = ImpactSet::shipped();
    for_each_sound(shipped, [&](const ImpactSound& sound) { lengths_[sound.name] = sound.length; });
  }

  Result<ImpactSet> read(const TomlValue& root) {
    const auto extend = [&](Value value) {
      to_choice(value, std::array<std::string_view, 1>{"shipped"});
      set_.rows = ImpactSet::shipped().rows;
    };
    const auto read_rows = [&](Value rows) {
      for (Value row : to_array(rows, most_in_list)) read_row(row);
    };
    problems_.read_table("", root,
                         {format_key(newest_impact_format),
                          {"extends", extend},
                          {"row", read_rows, find_key(root, "extends") == nullptr}});
    if (!problems_.empty()) return problems_.error();
    return std::move(set_);
  }

 private:
  void read_row(Value table) {
    ImpactRow row;
    std::size_t place = set_.rows.size();
    const auto read_tag = [&](Value value) {
      const std::string tag(trimmed(to_text(value)));
      if (!validate(ImpactRow{tag}))
        refuse(R"(found "{}"; allowed: words joined by dots, such as "Impact.Hit")", tag);
      if (!tags_.insert(lower_case(tag)).second) refuse("\"{}\" is given twice", tag);
      const auto inherited = std::ranges::find_if(
          set_.rows, [&](const ImpactRow& known) { return same_name(known.tag, tag); });
      place = static_cast<std::size_t>(inherited - set_.rows.begin());
      row = inherited == set_.rows.end() ? ImpactRow{tag} : *inherited;
    };
    const auto read_overrides = [&](Value list) {
      row.overrides.clear();
      for (Value each : to_array(list, most_in_list)) read_override(each, row.overrides);
    };
    std::vector<Problems::Key> keys{{"tag", read_tag, true},
                                    {"sounds", [&](Value value) { row.sounds = to_sounds(value); }},
                                    {"effect", [&](Value value) { row.effect = to_text(value); }},
                                    {"override", read_overrides}};
    for (const Setting& setting : settings_of(row)) {
      const std::string_view name = setting.key.substr(setting.key.find('.') + 1);
      keys.push_back({name, [setting](Value value) { read_setting(setting, value); }});
    }
    if (!problems_.read_table("row", table, keys)) return;
    problems_.attempt("row", table, [&] { or_refuse(validate(row)); });
    set_.rows.resize(std::max(set_.rows.size(), place + 1));
    set_.rows[place] = std::move(row);
  }

  void read_override(Value table, std::vector<SurfaceOverride>& to) {
    SurfaceOverride each;
    const auto read_surfaces = [&](Value value) {
      each.surfaces = to_texts(value);
      ImpactRow trial{.tag = "trial", .overrides = to};
      trial.overrides.push_back(each);
      or_refuse(validate(trial));
    };
    if (problems_.read_table("row.override", table,
                             {{"surfaces", read_surfaces, true},
                              {"sounds", [&](Value value) { each.sounds = to_sounds(value); }},
                              {"effect", [&](Value value) { each.effect = to_text(value); }}})) {
      to.push_back(std::move(each));
    }
  }

  std::vector<ImpactSound> to_sounds(Value value) {
    std::vector<ImpactSound> sounds;
    for (Value each : one_or_more(value, most_in_list)) add_sound(each, sounds);
    return sounds;
  }

  /// A name, or a table of `name` and `length`.
  void add_sound(Value value, std::vector<ImpactSound>& to) {
    const TomlValue* name = &value;
    const TomlValue* length = nullptr;
    if (value.is_table()) {
      const Fields fields(value, {"name", "length"});
      name = &fields.at("name");
      length = fields.find("length");
    }
    ImpactSound sound{std::string(trimmed(to_text(*name)))};
    if (sound.name.empty()) throw BadValue(*name, "a name is empty; allowed: a name or a path");
    if (is_sound_file(sound.name)) {
      sound.name = to_path(*name).lexically_normal().string();
      if (!measure_file(sound.name)) return;
    }
    if (length != nullptr) {
      sound.length = to_quantity(*length, Unit::seconds, 0, 3600);
    } else if (const auto known = lengths_.find(sound.name); known != lengths_.end()) {
      sound.length = known->second;
    }
    to.push_back(std::move(sound));
  }

  /// False if it cannot be read. Each file is read once, however many rows name it.
  bool measure_file(const std::string& path) {
    if (lengths_.contains(path)) return true;
    if (!tried_files_.insert(path).second) return false;
    const Result<SoundClip> clip = read_sound(path);
    if (clip) {
      lengths_[path] = clip->length();
    } else {
      set_.failures.push_back(clip.error().message);
    }
    return clip.ok();
  }

  Problems problems_;
  ImpactSet set_;
  std::set<std::string> tags_;  ///< Those that the file has given, in lower case.
  std::map<std::string, float> lengths_;
  std::set<std::string> tried_files_;
};

}  // namespace

Result<ImpactSet> read_impact_set(const std::filesystem::path& path) {
  const Result<TomlValue> root = read_toml(path);
  if (!root) return root.error();
  return ImpactSetReader(path).read(root.value());
}

ImpactSet to_impact_set(const TomlValue& node) {
  if (same_name(to_text(node), "shipped")) return ImpactSet::shipped();
  const std::filesystem::path path = to_path(node);
  Result<ImpactSet> set = read_impact_set(path);
  if (!set) return {.file = path.string(), .failures = {set.error().message}};
  return std::move(set).value();
}

}  // namespace crumple::authoring
