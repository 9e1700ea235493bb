#include "play/game.h"

#include <fmt/core.h>
#include <imgui.h>

#include <chrono>
#include <glm/matrix.hpp>
#include <utility>

#include "console.h"
#include "crumple/authoring/files.h"
#include "failure.h"
#include "lab/report.h"
#include "play/camera.h"
#include "play/input.h"
#include "play/overlay.h"
#include "play/panel.h"
#include "play/screen.h"
#include "play/speakers.h"
#include "play/window.h"

namespace crumple::app {
namespace {

constexpr float slow_pace = 0.15F;
/// s. After a longer frame the game runs slow, and does not leap ahead.
constexpr float longest_frame = 0.25F;
constexpr float reload_interval = 0.4F;
/// Pixels that the pointer may move during a click.
constexpr int click_slack = 4;

class Game {
 public:
  Game(Level& level, const GameOptions& options)
      : level_(level),
        out_(options.out),
        window_(options.width, options.height),
        screen_(options.quality.value_or(window_.is_software_rendered() ? Quality::low
                                                                        : Quality::high)),
        speakers_(level) {}

  void run(const GameOptions& options) {
    // The first frame compiles every shader, which takes a software renderer some seconds.
    Window::begin_interface();
    ImGui::GetBackgroundDrawList()->AddText({16, 16}, IM_COL32_WHITE, "Compiling shaders");
    Window::draw_interface();
    window_.present();
    show(0.0F);
    if (options.go_online) {
      session_ = options.go_online(level_.stage());
      if (!session_) return;
      session_->on_news = [this](const std::string& news) { say(news); };
      camera_.cut();
    }

    using Clock = std::chrono::steady_clock;
    for (Clock::time_point last = Clock::now(); !is_over_;) {
      const Clock::time_point start = std::exchange(last, Clock::now());
      const float seconds = std::chrono::duration<float>(last - start).count();
      for (SDL_Event event; Window::poll(event);) handle(event);
      watch_files(seconds);
      simulate(std::min(seconds, longest_frame));
      show(seconds);
    }
  }

 private:
  void say(std::string message) {
    message_ = std::move(message);
    message_left_ = 3.0F;
  }

  void perform(const ScenarioAction& action) {
    Stage& stage = level_.stage();
    if (const Result<void> done = stage.perform(stage.lab().player_index(), action); !done)
      say(done.error().message);
  }

  void wash() {
    if (level_.stage().lab().is_authority()) return perform(Wash{});
    session_->ask_for_wash();
  }

  /// Among other players, only this one's car starts again.
  void restart() {
    if (session_) {
      Stage& stage = level_.stage();
      const std::size_t car = stage.lab().player_index();
      stage.place(car, stage.scenario().vehicles[car].pose, Vec3(0.0F));
      perform(Repair{});
    } else {
      level_.restart();
    }
    camera_.cut();
  }

  void grant(Request request) {
    switch (request) {
      case Request::right_car: level_.right_player(); break;
      case Request::restart: restart(); break;
      case Request::repair: perform(Repair{}); break;
      case Request::wash: wash(); break;
      case Request::camera: camera_.toggle(); break;
      case Request::slow_motion: is_slow_ = !is_slow_ && !session_; break;
      case Request::pause: is_paused_ = !is_paused_ && !session_; break;
      case Request::panel: shows_panel_ = !shows_panel_; break;
      case Request::help: shows_help_ = !shows_help_; break;
      case Request::snapshot: wants_snapshot_ = true; break;
      case Request::quit: is_over_ = true; break;
    }
  }

  Ray ray_through(int x, int y) const {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const glm::vec4 clip{2.0F * static_cast<float>(x) / screen.x - 1.0F,
                         1.0F - 2.0F * static_cast<float>(y) / screen.y, 0, 1};
    const glm::vec4 ahead = glm::inverse(view_.to_clip(screen.x / screen.y)) * clip;
    return {view_.eye, unit_or(Vec3(ahead) / ahead.w - view_.eye, {0, -1, 0}), 300.0F};
  }

  void handle(const SDL_Event& event) {
    const ImGuiIO& interface = ImGui::GetIO();
    if (const std::optional<Request> request = input_.handle(event, interface.WantTextInput))
      grant(*request);
    // ImGui's own verdict is a frame old, so a click that comes with its move would be misjudged.
    const auto is_on_scene = [&](float x) {
      return !shows_panel_ || x < interface.DisplaySize.x - Panel::width;
    };
    if (event.type == SDL_MOUSEBUTTONDOWN && is_on_scene(static_cast<float>(event.button.x)))
      dragged_ = 0;
    if (event.type == SDL_MOUSEWHEEL && is_on_scene(interface.MousePos.x))
      camera_.zoom(static_cast<float>(event.wheel.y));
    if (event.type == SDL_MOUSEMOTION && dragged_) {
      *dragged_ += std::abs(event.motion.xrel) + std::abs(event.motion.yrel);
      if (*dragged_ > click_slack)
        camera_.turn(0.006F * glm::vec2(event.motion.xrel, event.motion.yrel));
    }
    if (event.type == SDL_MOUSEBUTTONUP &&
        std::exchange(dragged_, std::nullopt).value_or(click_slack + 1) <= click_slack &&
        event.button.button == SDL_BUTTON_LEFT) {
      panel_.click(level_, ray_through(event.button.x, event.button.y));
    }
  }

  void watch_files(float seconds) {
    unwatched_ += seconds;
    if (unwatched_ < reload_interval || session_) return;
    unwatched_ = 0.0F;
    if (!level_.reload_if_changed()) return;
    if (level_.problem().empty()) {
      say("Reloaded");
    } else {
      report_error(level_.problem());
    }
  }

  /// Slow motion takes as many steps, each shorter, so that it is as smooth.
  void simulate(float seconds) {
    Stage& stage = level_.stage();
    const float step = 1.0F / stage.scenario().step_rate;
    owed_ += is_paused_ ? 0.0F : seconds;
    while (owed_ >= step) {
      owed_ -= step;
      const RigidBodyState state = stage.lab().state(stage.lab().player().rigid_body);
      const Controls controls =
          input_.controls(state.pose.direction_to_body(state.linear_velocity).z, step);
      perform(controls);
      if (session_) {
        session_->step();
        if (!session_->failure().empty()) throw RunFailed(session_->failure());
      } else {
        stage.step(is_slow_ ? slow_pace : 1.0F);
      }
      screen_.add_step(level_);
      timings_.add_step(stage.lab());
      speakers_.add_step(level_, controls.throttle);
    }
    stage.lab().world().end_frame();
    stage.lab().trim_events(1000);
  }

  void save_snapshot() {
    const glm::ivec2 size = window_.size();
    const std::array<authoring::OutputFile, 2> files{
        {{out_ / "picture.png", authoring::encode_png(read_pixels(size.x, size.y)).bytes},
         {out_ / "report.json", json_text(lab_report(level_.stage().lab()))}}};
    const Result<void> written = authoring::write_files(files);
    say(written ? fmt::format("Wrote picture.png and report.json in {}", out_.string())
                : written.error().message);
    if (!written) report_error(message_);
  }

  void show(float seconds) {
    Window::begin_interface();
    if (shows_panel_) panel_.show(level_, timings_);
    drawing_.clear();
    panel_.draw_views(level_, shows_panel_, drawing_);

    // Debug views are of the last step itself, so with any of them the cars are drawn there too.
    const Lab& lab = level_.stage().lab();
    const float between =
        drawing_.lines.empty() && !is_paused_ ? owed_ * level_.stage().scenario().step_rate : 1.0F;
    camera_.turn(2.5F * std::min(seconds, longest_frame) * input_.look());
    view_ = camera_.view(lab, lab.player(), lab.pose(lab.player(), between), seconds);
    view_.shift =
        shows_panel_ ? -std::min(Panel::width / ImGui::GetIO().DisplaySize.x, 0.6F) : 0.0F;
    screen_.draw(level_, view_, between, drawing_, window_.size());
    timings_.add_frame(lab, seconds);
    speakers_.add_frame(view_, seconds, is_paused_);

    message_left_ -= std::min(seconds, longest_frame);
    show_labels(level_.stage(), drawing_, view_);
    frame_seconds_ += (seconds - frame_seconds_) * std::min(2.0F * seconds, 1.0F);
    show_dashboard(lab,
                   message_left_ > 0.0F ? message_
                   : is_paused_         ? "Paused"
                   : is_slow_           ? "Slow motion"
                                        : "",
                   frame_seconds_);
    show_reload_problem(level_.problem());
    if (shows_help_) show_help(input_.has_gamepad());
    Window::draw_interface();
    if (std::exchange(wants_snapshot_, false)) save_snapshot();
    window_.present();
  }

  Level& level_;
  std::unique_ptr<Session> session_;
  std::filesystem::path out_;
  Window window_;
  Screen screen_;
  Speakers speakers_;
  Input input_;
  Camera camera_;
  Panel panel_;
  Timings timings_;
  DebugDrawing drawing_;
  View view_;

  float owed_ = 0.0F;           ///< s that have passed and not been stepped.
  float unwatched_ = 0.0F;      ///< s since the files were looked at.
  std::optional<int> dragged_;  ///< Pixels, while a button that was pressed on the scene is down.
  std::string message_;
  float message_left_ = 0.0F;
  float frame_seconds_ = 0.03F;  ///< Smoothed.
  bool is_over_ = false;
  bool is_slow_ = false;
  bool is_paused_ = false;
  bool shows_panel_ = false;
  bool shows_help_ = true;
  bool wants_snapshot_ = false;
};

}  // namespace

void play(Level& level, const GameOptions& options) { Game(level, options).run(options); }

}  // namespace crumple::app
