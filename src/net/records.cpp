#include "net/records.h"

#include "crumple/impacts.h"

namespace crumple::wire {
namespace {

constexpr unsigned kind_bits = 5;
constexpr std::size_t longest_text = 4096;

void code_target(BitCoder& bits, std::uint64_t& target) { bits.number(target, 4); }

void code_print(BitCoder& bits, Fingerprint& print) {
  bits.list(print, 256, [&](std::uint32_t& hash) { bits.fixed(hash); });
}

void code_deed(BitCoder& bits, Deed& deed) {
  bits.flag(deed.is_revision);
  if (deed.is_revision) {
    auto& dent = std::get<DentAction>(deed.action);
    bits.number(dent.speed, 11);
    return bits.number(dent.depth, 9);
  }
  code(bits, deed.action);
  bits.number(deed.other);
}

void code_record(BitCoder& bits, Want& want) {
  bits.list(want.targets, most_bodies, [&](std::uint64_t& target) { code_target(bits, target); });
  code_print(bits, want.print);
}

void code_record(BitCoder& bits, Hello& hello) {
  bits.fixed(hello.version);
  if (hello.version != protocol_version) return;
  bits.text(hello.credentials.password, longest_credential);
  bits.text(hello.credentials.game, longest_credential);
  bits.list(hello.wants, most_bodies, [&](Want& want) { code_record(bits, want); });
  bits.list(hello.kinds, most_bodies, [&](KindPrint& kind) {
    bits.text(kind.name, longest_text);
    code_print(bits, kind.print);
  });
}

void code_record(BitCoder& bits, Drop& drop) { code_target(bits, drop.target); }
void code_record(BitCoder& /*bits*/, Doubt& /*doubt*/) {}

void code_record(BitCoder& bits, Report& report) {
  code_target(bits, report.target);
  bits.number(report.number, 8);
  bits.below(report.number, report.first);
  bits.number(report.epoch);
  bits.flag(report.last);
  code_deed(bits, report.deed);
}

void code_record(BitCoder& bits, SceneryBatch& batch) { code(bits, batch.news, most_in_batch); }

void code_record(BitCoder& bits, Coat& coat) {
  code_target(bits, coat.target);
  bits.number(coat.rinses);
  bits.number(coat.layer);
  bits.fixed(coat.channels, 4);
  bits.blob(coat.planes);
}

void code_record(BitCoder& bits, Bang& bang) {
  code_target(bits, bang.target);
  auto known = static_cast<std::size_t>(std::ranges::find(tags::built_in, bang.tag) -
                                        tags::built_in.begin());
  bits.number(known, 2);
  if (known < tags::built_in.size()) {
    bang.tag = tags::built_in[known];
  } else {
    bits.text(bang.tag, longest_tag);
  }
  for (std::int64_t& along : bang.point) bits.number(along, 10);
  for (std::int8_t& along : bang.normal) bits.fixed(along);
  bits.fixed(bang.intensity);
  bits.fixed(bang.gain, 6);
  bits.number(bang.surface.value);
}

void code_record(BitCoder& bits, Welcome& welcome) {
  bits.number(welcome.peer.value);
  bits.require(static_cast<bool>(welcome.peer));
}

void code_record(BitCoder& bits, Refused& refused) {
  bits.flag(refused.is_final);
  bits.fixed(refused.reason);
  bits.require(static_cast<std::size_t>(refused.reason) < refusal_names.size());
  refused.text.resize(std::min(refused.text.size(), longest_text));
  bits.text(refused.text, longest_text);
}

void code_record(BitCoder& bits, Terms& terms) {
  code_target(bits, terms.target);
  bits.number(terms.owner.value);
  bits.number(terms.epoch);
  bits.number(terms.rinses);
  bits.real(terms.damage_scale);
}

void code_record(BitCoder& bits, Snapshot& snapshot) {
  code_record(bits, snapshot.terms);
  bits.fixed(snapshot.definition);
  bits.blob(snapshot.profile);
  code(bits, snapshot.body);
  bits.require(snapshot.body.image.history.has_value());
}

void code_record(BitCoder& bits, Order& order) {
  Command& command = order.command;
  code_target(bits, command.target);
  bits.number(command.epoch);
  bits.number(command.sequence, 6);
  bits.below(command.sequence, command.episode);
  bits.flag(command.last);
  if (command.last) bits.below(command.sequence, command.settled);
  bool is_answer = order.answers != 0;
  bits.flag(is_answer);
  if (is_answer) bits.number(order.answers, 8);
  code_deed(bits, order.deed);
}

void code_record(BitCoder& bits, Denial& denial) {
  code_target(bits, denial.target);
  bits.number(denial.number, 8);
}

void code_record(BitCoder& bits, Rinse& rinse) {
  code_target(bits, rinse.target);
  bits.number(rinse.count);
  bits.maybe(rinse.filled, [&](DirtChannel& channel) { bits.fixed(channel, 2); });
  bits.real(rinse.wash.share);
  if (rinse.filled) return;
  code(bits, rinse.wash.centre);
  bits.real(rinse.wash.radius);
  bits.real(rinse.wash.wet);
}

void code_record(BitCoder& bits, Rest& rest) {
  code_target(bits, rest.target);
  code(bits, rest.rest);
}

void code_record(BitCoder& bits, Retune& retune) {
  bits.text(retune.name, longest_text);
  bits.blob(retune.settings);
}

void code_record(BitCoder& bits, Check& check) {
  bits.list(check.bodies, most_bodies, [&](Check::Item& item) {
    code_target(bits, item.target);
    bits.flag(item.has_dirt);
    bits.fixed(item.hash);
  });
  bits.fixed(check.scenery);
}

template <std::size_t Index = 0>
std::optional<Record> blank_record(std::size_t index) {
  if constexpr (Index < std::variant_size_v<Record>) {
    return index == Index ? Record(std::in_place_index<Index>) : blank_record<Index + 1>(index);
  }
  return std::nullopt;
}

}  // namespace

Deed Deed::after(const Action* earlier, const Action& action) {
  const Deed revision{action, std::holds_alternative<DentAction>(action)};
  return {action, revision.is_revision && revision.resolve(earlier) == action};
}

std::optional<Action> Deed::resolve(const Action* earlier) const {
  if (!is_revision) return action;
  const auto* known = std::get_if<DentAction>(earlier);
  if (known == nullptr) return std::nullopt;
  DentAction dent = *known;
  dent.speed = std::get<DentAction>(action).speed;
  dent.depth = std::get<DentAction>(action).depth;
  return dent;
}

Bytes encode(Record record) {
  BitCoder bits;
  std::size_t kind = record.index();
  bits.fixed(kind, kind_bits);
  std::visit([&](auto& each) { code_record(bits, each); }, record);
  return bits.take();
}

bool is_from_authority(ByteSpan bytes) {
  std::size_t kind = 0;
  BitCoder(bytes).fixed(kind, kind_bits);
  return kind == Record(Refused{}).index() ||
         (kind >= Record(Welcome{}).index() && kind < std::variant_size_v<Record>);
}

std::optional<Record> decode(ByteSpan bytes) {
  BitCoder bits(bytes);
  std::size_t kind = 0;
  bits.fixed(kind, kind_bits);
  std::optional<Record> record = blank_record(kind);
  if (!record) return record;
  std::visit([&](auto& each) { code_record(bits, each); }, *record);
  const auto* hello = std::get_if<Hello>(&*record);
  const bool is_foreign = hello != nullptr && hello->version != protocol_version;
  if (!(is_foreign ? bits.is_sound() : bits.is_done())) record.reset();
  return record;
}

}  // namespace crumple::wire
