#pragma once
/// What every C function is made of. A `Call` takes the arguments one by one, keeps the first
/// fault, and runs the function's work only if there was none.

#include <cstring>
#include <functional>
#include <iterator>

#include "crumple/bytes.h"
#include "handles.h"
#include "values.h"
#include "words.h"

namespace crumple::c {

/// A C struct that starts with its own size, so that later versions may add to it.
template <typename T>
concept Sized = requires(T record) { record.size; };

/// Copies what both sides have of a struct, and zeroes the rest of the destination.
void copy_record(void* to, std::size_t to_size, const void* from, std::size_t from_size);

/// The caller's room for one value or a list of them.
template <typename T>
class Output {
 public:
  Output() = default;
  Output(T* first, std::size_t stride, std::size_t capacity, std::uint32_t* count)
      : first_(first), stride_(stride), capacity_(capacity), count_(count) {}

  void add(T value) {
    if constexpr (Sized<T>) value.size = u32(stride_);
    if (added_ < capacity_) {
      copy_record(reinterpret_cast<std::byte*>(first_) + added_ * stride_, stride_,
                  static_cast<const void*>(&value), sizeof value);
    }
    count_up_to(added_ + 1);
  }
  void set(const T& value) { add(value); }

  /// Counts every item, but converts only those that there is room for.
  template <typename Range, typename Convert = std::identity>
  void add_all(const Range& range, const Convert& convert = {}) {
    const std::size_t total = added_ + std::size(range);
    for (const auto& each : range) {
      if (added_ >= capacity_) break;
      add(std::invoke(convert, each));
    }
    count_up_to(total);
  }

 private:
  void count_up_to(std::size_t total) {
    added_ = total;
    if (count_ != nullptr) *count_ = u32(total);
  }

  T* first_ = nullptr;
  std::size_t stride_ = 0;
  std::size_t capacity_ = 0;
  std::size_t added_ = 0;
  std::uint32_t* count_ = nullptr;
};

class Call {
 public:
  explicit Call(const char* function) : function_(function) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  bool ok() const { return status_ == CRUMPLE_OK; }
  std::string message() const { return words(function_, ": ", fault_); }

  template <typename... Parts>
  void fail(crumple_status status, const Parts&... parts) {
    if (!ok()) return;
    status_ = status;
    fault_ = words(parts...);
  }
  /// Records the result's error, if any, as this call's fault. Returns whether it succeeded.
  template <typename T>
  bool take(const Result<T>& result) {
    if (!result) fail(CRUMPLE_ERROR_REFUSED, result.error().message);
    return result.ok();
  }

  /// Each claims an object until the call ends, or returns null. If two handles may name the same
  /// object, call `change` before `read`.
  template <typename T>
  T* change(std::uint64_t handle) {
    return static_cast<T*>(claim(handle, T::kind, true));
  }
  template <typename T>
  const T* read(std::uint64_t handle) {
    return static_cast<const T*>(claim(handle, T::kind, false));
  }
  /// Claims an object only while `use` runs, for a call that reads any number of objects.
  template <typename T, typename Use>
  void borrow(std::uint64_t handle, const Use& use) {
    Call inner(function_);
    if (const T* object = inner.read<T>(handle)) use(*object);
    if (!inner.ok()) fail(inner.status_, inner.fault_);
  }
  /// Claims nothing: the object lasts as long as `lookup`.
  Object* find(const Lookup& lookup, std::uint64_t handle, Kind kind);
  /// The handle is stale at once, and its object goes when the call ends.
  void destroy(const Object& object) { destroyed_ = unregister_object(object.handle); }
  /// The whole body of a C function that only destroys an object.
  template <typename T>
  crumple_status destroy(std::uint64_t handle) {
    const T* object = change<T>(handle);
    return run([&] { destroy(*object); });
  }

  /// Copies an argument into this library's version of its struct. Gives zeros after a fault.
  template <typename T>
  T in(const T* given, const char* name) {
    T copy{};
    if (const std::size_t size = stride_of(given, name))
      copy_record(&copy, sizeof copy, given, size);
    return copy;
  }
  template <typename T>
  T in_or(const T* given, const char* name, const T& fallback = {}) {
    return given != nullptr ? in(given, name) : fallback;
  }
  /// A vector or a point, which must be finite.
  template <typename T>
  auto finite(const T* given, const char* name) {
    const auto value = from_c(in(given, name));
    if (!is_finite(Vec3(value))) fail(CRUMPLE_ERROR_REFUSED, name, " is not finite");
    return value;
  }
  /// Replaces `list` with each of an array, converted.
  template <typename T, typename Item, typename Convert>
  void in_all(std::vector<Item>& list, const T* first, std::size_t count, const char* name,
              const Convert& convert) {
    list.clear();
    const std::size_t stride = count > 0 ? stride_of(first, name) : 0;
    for (std::size_t index = 0; index < count && ok(); ++index) {
      T copy;
      copy_record(&copy, sizeof copy, reinterpret_cast<const std::byte*>(first) + index * stride,
                  stride);
      list.push_back(convert(copy));
    }
  }
  template <typename T, typename Convert = std::identity>
  auto in_all(const T* first, std::size_t count, const char* name, const Convert& convert = {}) {
    std::vector<std::decay_t<std::invoke_result_t<Convert, const T&>>> list;
    in_all(list, first, count, name, convert);
    return list;
  }
  ByteSpan bytes(const std::uint8_t* first, std::uint64_t count, const char* name);
  std::vector<CollisionShape> shapes(const crumple_shape* first, std::size_t count,
                                     const char* name);

  /// Whether `index` is one of `count` things.
  bool has(std::uint32_t index, std::size_t count, const char* name);
  /// One of the constants from 0 to `last`, as the C++ enumerator of the same value.
  template <typename Enum>
  Enum choice(std::uint32_t value, Enum last, const char* name) {
    if (value <= u32(last)) return static_cast<Enum>(value);
    fail(CRUMPLE_ERROR_ARGUMENT, name, " is ", value, "; allowed: 0 to ", u32(last));
    return Enum{};
  }
  BodyKind kind(std::uint32_t value) {
    return static_cast<BodyKind>(choice(value, u32(CRUMPLE_KIND_LAST), "a kind"));
  }

  /// A number or a pointer is zeroed at once, so that it is 0 after any error.
  template <typename T>
  Output<T> out(T* room, const char* name) {
    if constexpr (std::is_scalar_v<T>) {
      if (room != nullptr) *room = {};
    }
    return {room, stride_of(room, name), 1, nullptr};
  }
  template <typename T>
  Output<T> out_if_given(T* room, const char* name) {
    return room != nullptr ? out(room, name) : Output<T>();
  }
  template <typename T>
  Output<T> out_all(T* first, std::uint32_t capacity, std::uint32_t* count, const char* name) {
    out(count, "count");
    return {first, capacity > 0 ? stride_of(first, name) : 0, capacity, count};
  }

  /// `work` returns nothing or a `Result`.
  template <typename Work>
  crumple_status run(const Work& work) {
    if constexpr (std::is_void_v<decltype(work())>) {
      if (ok()) work();
    } else {
      if (ok()) take(work());
    }
    return finish();
  }
  /// Runs `work`, which returns a value or a `Result` of one, and writes the value to `room`.
  template <typename T, typename Work, typename Convert = std::identity>
  crumple_status get(T* room, const char* name, const Work& work, const Convert& convert = {}) {
    Output<T> output = out(room, name);
    return deliver(work, [&](auto&& value) {
      output.set(std::invoke(convert, std::forward<decltype(value)>(value)));
    });
  }
  /// Likewise for a range, whose items are converted one by one.
  template <typename T, typename Work, typename Convert = std::identity>
  crumple_status list(T* first, std::uint32_t capacity, std::uint32_t* count, const char* name,
                      const Work& work, const Convert& convert = {}) {
    Output<T> output = out_all(first, capacity, count, name);
    return deliver(work, [&](const auto& range) { output.add_all(range, convert); });
  }
  /// Runs `work`, and passes what it returns to `use`, unless that is an error.
  template <typename Work, typename Use>
  crumple_status deliver(const Work& work, const Use& use) {
    if (!ok()) return finish();
    if constexpr (requires { work().error(); }) {
      if (auto result = work(); take(result)) use(std::move(result).value());
    } else {
      use(work());
    }
    return finish();
  }
  crumple_status finish() const;

 private:
  Object* claim(std::uint64_t handle, Kind kind, bool is_change);
  /// Each gives 0 after a fault.
  std::size_t checked_size(const void* record, const char* name);
  template <typename T>
  std::size_t stride_of(const T* given, const char* name) {
    if (given == nullptr) fail(CRUMPLE_ERROR_ARGUMENT, name, " is null");
    if (given == nullptr || !ok()) return 0;
    if constexpr (Sized<T>) {
      static_assert(sizeof(T) >= 16 && sizeof(T) % sizeof(void*) == 0);
      return checked_size(given, name);
    } else {
      return sizeof(T);
    }
  }

  const char* function_;
  crumple_status status_ = CRUMPLE_OK;
  std::string fault_;
  std::array<Object*, 2> claimed_{};
  std::unique_ptr<Object> destroyed_;
};

/// A call on the object that a handle names, which is most of them. `Open(call, handle, keys...)`
/// claims the object, or gives null after a fault, and `Part(object)` is the call's subject. Each
/// `work` is given that subject, and may be a pointer to one of its members.
template <auto Open, auto Part = std::identity{}, typename... Keys>
class CallOn : public Call {
 public:
  CallOn(const char* function, std::uint64_t handle, Keys... keys)
      : Call(function), object_(std::invoke(Open, *this, handle, keys...)) {}

  /// Each only while `ok()`.
  auto& object() const { return *object_; }
  auto& subject() const { return std::invoke(Part, *object_); }

  crumple_status run(const auto& work) { return Call::run(bound(work)); }
  crumple_status deliver(const auto& work, const auto& use) {
    return Call::deliver(bound(work), use);
  }
  crumple_status get(auto* room, const char* name, const auto& work, const auto&... convert) {
    return Call::get(room, name, bound(work), convert...);
  }
  crumple_status list(auto* first, std::uint32_t capacity, std::uint32_t* count, const char* name,
                      const auto& work, const auto&... convert) {
    return Call::list(first, capacity, count, name, bound(work), convert...);
  }

 private:
  auto bound(const auto& work) const {
    return [this, &work]() -> decltype(auto) { return std::invoke(work, subject()); };
  }

  std::invoke_result_t<decltype(Open), Call&, std::uint64_t, Keys...> object_;
};

template <typename T, auto Part = std::identity{}>
using Changing = CallOn<&Call::change<T>, Part>;
template <typename T, auto Part = std::identity{}>
using Reading = CallOn<&Call::read<T>, Part>;

}  // namespace crumple::c
