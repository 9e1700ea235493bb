#include "net/records.h"

#include "base/packing.h"
#include "base/variants.h"
#include "body/action_traits.h"
#include "crumple/impacts.h"

namespace crumple::wire {
namespace {

constexpr unsigned kind_bits = 5;
constexpr std::size_t longest_text = 4096;

// The usual coding of each type of field. A change of a field's type may therefore change the wire.

void code_field(BitCoder& bits, bool& flag) { bits.flag(flag); }
void code_field(BitCoder& bits, float& real) { bits.real(real); }
void code_field(BitCoder& bits, std::uint32_t& count) { bits.number(count); }
void code_field(BitCoder& bits, std::uint64_t& stable_id) { bits.number(stable_id, 4); }
void code_field(BitCoder& bits, PeerId& peer) { bits.number(peer.value); }
void code_field(BitCoder& bits, Bytes& bytes) { bits.blob(bytes); }

void code_field(BitCoder& bits, Fingerprint& print) {
  bits.list(print, 256, [&](std::uint32_t& hash) { bits.fixed(hash); });
}

void code_field(BitCoder& bits, Token& token) {
  for (std::uint8_t& byte : token) bits.fixed(byte);
}

/// Seconds or metres, to a thousandth.
void code_field(BitCoder& bits, double& value) {
  constexpr double most = 1e12;
  auto units = static_cast<std::int64_t>(std::round(1000.0 * std::clamp(value, -most, most)));
  bits.number(units, 12);
  value = static_cast<double>(units) / 1000.0;
  bits.require(std::abs(value) <= most);
}

void code_field(BitCoder& bits, Trajectory& course) {
  for (int axis = 0; axis < 3; ++axis) code_field(bits, course.pose.position[axis]);
  std::array<std::int16_t, 4> rotation = pack_rotation(course.pose.rotation);
  for (std::int16_t& part : rotation) bits.fixed(part);
  course.pose.rotation = unpack_rotation(rotation);
  for (Vec3* vector : {&course.velocity, &course.spin, &course.acceleration}) {
    PackedVec3 packed = pack(*vector, metres_per_second_per_speed_unit);
    for (std::int16_t& along : packed) bits.number(along, 6);
    *vector = unpack(packed, metres_per_second_per_speed_unit);
  }
}

void code_field(BitCoder& bits, CollisionRef& knock) {
  bits.number(knock.own);
  if (knock) code_field(bits, knock.other);
}

void code_field(BitCoder& bits, ActionPayload& payload) {
  bits.flag(payload.is_revision);
  if (payload.is_revision) {
    DentAction& dent = *dent_in(payload.action);
    bits.number(dent.speed, 11);
    return bits.number(dent.depth, 9);
  }
  code(bits, payload.action);
  bits.number(payload.other);
}

/// The types that messages share with saves.
void code_field(BitCoder& bits, auto& shared) { code(bits, shared); }

void code_fields(BitCoder& bits, auto&... fields) { (code_field(bits, fields), ...); }

/// From -1 to 1.
void code_fraction(BitCoder& bits, float& value) {
  constexpr float unit = 127.0F;
  auto units = static_cast<std::int8_t>(std::round(unit * std::clamp(value, -1.0F, 1.0F)));
  bits.fixed(units);
  value = static_cast<float>(units) / unit;
}

void code_record(BitCoder& bits, BodyRequest& request) {
  bits.list(request.targets, most_bodies, [&](std::uint64_t& target) { code_field(bits, target); });
  code_fields(bits, request.print, request.judging);
}

void code_record(BitCoder& bits, Hello& hello) {
  bits.fixed(hello.version);
  if (hello.version != protocol_version) return;
  bits.text(hello.game, longest_credential);
  code_fields(bits, hello.has_password, hello.settings);
  bits.list(hello.wants, most_bodies, [&](BodyRequest& request) { code_record(bits, request); });
  bits.list(hello.kinds, most_bodies, [&](SceneryFingerprint& kind) {
    bits.text(kind.name, longest_text);
    code_field(bits, kind.print);
  });
}

void code_record(BitCoder& bits, Challenge& challenge) { code_field(bits, challenge.token); }

void code_record(BitCoder& bits, PasswordProof& proof) {
  code_fields(bits, proof.salt, proof.hash);
}

void code_record(BitCoder& bits, Ping& ping) { code_field(bits, ping.round_trip); }

void code_record(BitCoder& bits, Pong& pong) {
  code_fields(bits, pong.received, pong.sent, pong.slowest_round_trip);
}

void code_record(BitCoder& bits, Teleport& teleport) {
  code_fields(bits, teleport.target, teleport.time, teleport.course, teleport.age);
}

void code_record(BitCoder& bits, PushMessage& lean) {
  code_fields(bits, lean.target, lean.presser);
  bits.number(lean.force, 16);
}

void code_record(BitCoder& bits, CollisionClaim& encounter) {
  code_fields(bits, encounter.own, encounter.other, encounter.time, encounter.course,
              encounter.seen, encounter.is_asked, encounter.is_in_touch);
  bits.maybe(encounter.part, [&](Vec3& point) {
    PackedVec3 packed = pack_point(point);
    for (std::int16_t& along : packed) bits.fixed(along);
    point = unpack_point(packed);
  });
  code_field(bits, encounter.knock);
  for (int axis = 0; axis < 3; ++axis) code_fraction(bits, encounter.push[axis]);
}

void code_record(BitCoder& bits, CollisionRuling& ruling) {
  code_fields(bits, ruling.own, ruling.other, ruling.is_upheld, ruling.knock);
  code_fraction(bits, ruling.share);
  bits.require(ruling.share >= 0.0F);
}

void code_record(BitCoder& bits, BodyRemoval& drop) { code_field(bits, drop.target); }
void code_record(BitCoder& /*bits*/, ResyncRequest& /*request*/) {}

void code_record(BitCoder& bits, DamageReport& report) {
  code_field(bits, report.target);
  bits.number(report.number, 8);
  bits.below(report.number, report.first);
  code_fields(bits, report.epoch, report.last, report.payload);
  if (effect_of(report.payload.action) != ActionEffect::dent) return bits.number(report.follows);
  if (report.first == report.number) code_field(bits, report.knock);
  bits.maybe(report.whereabouts, [&](CoarsePosition& place) {
    for (std::uint8_t& along : place) bits.fixed(along);
  });
}

void code_record(BitCoder& bits, SceneryBatch& batch) { code(bits, batch.news, most_in_batch); }

void code_record(BitCoder& bits, DirtUpdate& dirt) {
  code_fields(bits, dirt.target, dirt.rinses);
  bits.number(dirt.layer);
  bits.fixed(dirt.channels, 4);
  bits.blob(dirt.planes);
}

void code_record(BitCoder& bits, ImpactMessage& impact) {
  code_field(bits, impact.target);
  auto known = static_cast<std::size_t>(std::ranges::find(tags::built_in, impact.tag) -
                                        tags::built_in.begin());
  bits.number(known, 2);
  if (known < tags::built_in.size()) {
    impact.tag = tags::built_in[known];
  } else {
    bits.text(impact.tag, longest_tag);
  }
  for (std::int64_t& along : impact.point) bits.number(along, 10);
  for (std::int8_t& along : impact.normal) bits.fixed(along);
  bits.fixed(impact.intensity);
  bits.fixed(impact.gain, 6);
  bits.number(impact.surface.value);
}

void code_record(BitCoder& bits, Welcome& welcome) {
  code_field(bits, welcome.peer);
  bits.require(static_cast<bool>(welcome.peer));
}

void code_record(BitCoder& bits, Refused& refused) {
  bits.flag(refused.is_final);
  bits.fixed(refused.reason);
  bits.require(static_cast<std::size_t>(refused.reason) < refusal_names.size());
  refused.text.resize(std::min(refused.text.size(), longest_text));
  bits.text(refused.text, longest_text);
}

void code_record(BitCoder& bits, BodyStatus& terms) {
  code_fields(bits, terms.target, terms.owner, terms.epoch, terms.rinses, terms.damage_scale);
}

void code_record(BitCoder& bits, Snapshot& snapshot) {
  code_record(bits, snapshot.terms);
  bits.fixed(snapshot.definition);
  code_fields(bits, snapshot.profile, snapshot.fittings, snapshot.body);
  bits.require(snapshot.body.image.history.has_value());
}

void code_record(BitCoder& bits, CommandMessage& order) {
  Command& command = order.command;
  code_fields(bits, command.target, command.epoch);
  bits.number(command.sequence, 6);
  bits.below(command.sequence, command.episode);
  bits.flag(command.last);
  if (command.last) bits.below(command.sequence, command.settled);
  bool is_answer = order.answers != 0;
  bits.flag(is_answer);
  if (is_answer) bits.number(order.answers, 8);
  code_field(bits, order.payload);
}

void code_record(BitCoder& bits, ReportDenial& denial) {
  code_field(bits, denial.target);
  bits.number(denial.number, 8);
}

void code_record(BitCoder& bits, WashRequest& rinse) {
  code_fields(bits, rinse.target, rinse.count);
  bits.maybe(rinse.filled, [&](DirtChannel& channel) { bits.fixed(channel, 2); });
  bits.real(rinse.wash.share);
  if (rinse.filled) return;
  code_fields(bits, rinse.wash.centre, rinse.wash.radius, rinse.wash.wet);
}

void code_record(BitCoder& bits, PartRestMessage& rest) {
  code_fields(bits, rest.target, rest.rest);
}

void code_record(BitCoder& bits, SceneryTuning& retune) {
  bits.text(retune.name, longest_text);
  bits.blob(retune.settings);
}

void code_record(BitCoder& bits, HashCheck& check) {
  bits.list(check.bodies, most_bodies, [&](HashCheck::Item& item) {
    code_fields(bits, item.target, item.has_dirt);
    bits.fixed(item.hash);
  });
  bits.fixed(check.scenery);
}

}  // namespace

ActionPayload ActionPayload::after(const Action* earlier, const Action& action) {
  const ActionPayload revision{action, effect_of(action) == ActionEffect::dent};
  return {action, revision.is_revision && revision.resolve(earlier) == action};
}

std::optional<Action> ActionPayload::resolve(const Action* earlier) const {
  if (!is_revision) return action;
  const DentAction* known = earlier != nullptr ? dent_in(*earlier) : nullptr;
  if (known == nullptr) return std::nullopt;
  DentAction dent = *known;
  dent.speed = dent_in(action)->speed;
  dent.depth = dent_in(action)->depth;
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
  std::optional<Record> record = default_alternative<Record>(kind);
  if (!record) return record;
  std::visit([&](auto& each) { code_record(bits, each); }, *record);
  const auto* hello = std::get_if<Hello>(&*record);
  const bool is_foreign = hello != nullptr && hello->version != protocol_version;
  if (!(is_foreign ? bits.is_sound() : bits.is_done())) record.reset();
  return record;
}

}  // namespace crumple::wire
