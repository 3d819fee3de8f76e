#include "core/debug/playback/player.h"

#include <algorithm>

namespace fw {
namespace {

Position endOfFrame(FrameNumber frame) {
    return {frame, std::numeric_limits<std::uint32_t>::max(), 0};
}

} // namespace

Player::Player(std::unique_ptr<RecordedRun> run, std::size_t budgetBytes)
    : run_(std::move(run)), budgetBytes_(budgetBytes) {
    run_->show(1);
    moveTo(history().begin(), Step::Call);
}

Result<std::unique_ptr<Player>> Player::start(std::unique_ptr<RunSource> source, std::size_t budgetBytes) {
    auto run = RecordedRun::start(std::move(source));
    if (!run) {
        return run.error();
    }
    return std::unique_ptr<Player>(new Player(std::move(*run), budgetBytes));
}

void Player::recordToEnd() {
    while (run_->canRun()) {
        run_->runFrame();
    }
}

FrameNumber Player::lastFrame() const {
    return canReplay() && run_->canRun() ? std::max(setup().lastFrame, history().lastFrame()) : history().lastFrame();
}

void Player::setBudget(std::size_t bytes) {
    budgetBytes_ = bytes;
    run_->keepWithin(budgetBytes_);
}

bool Player::runFrame(std::optional<std::chrono::nanoseconds> length) {
    if (!run_->canRun()) {
        return false;
    }
    if (canReplay() && history().lastFrame() >= lastFrame()) {
        for (Input& input : std::exchange(queued_, {})) {
            run_->record(std::move(input));
        }
        if (length) {
            run_->record(*length);
        }
    }
    run_->runFrame();
    return true;
}

void Player::moveTo(Position position, Step unit) {
    hit_.reset();
    run_->moment().seek(position, unit);
    run_->keepWithin(budgetBytes_);
}

bool Player::step(Step unit, Direction direction) {
    cancel();
    const FrameNumber first = history().firstFrame();
    if (direction == Direction::Forward && position() == history().end() && !runFrame()) {
        return false;
    }
    const auto next = history().step(position(), unit, direction);
    // The first position that is kept is no stop, unless the run begins there.
    if (direction == Direction::Backward && canReplay() && first > 0 &&
        next.value_or(position()) == history().begin()) {
        if (!startReplay(setup(), endOfFrame(first - 1))) {
            return false;
        }
        job_->unit = unit;
        return true;
    }
    if (next) {
        moveTo(*next, unit);
    }
    return next.has_value();
}

bool Player::stopAtHit(FrameNumber frame, Direction direction) {
    const auto found = findHit(history(), breakpoints_, frame, position(), direction);
    if (found) {
        moveTo(found->position, Step::Call);
        hit_ = found;
    }
    return found.has_value();
}

bool Player::play(std::optional<std::chrono::nanoseconds> length) {
    cancel();
    if (position() == history().end() && !runFrame(length)) {
        return false;
    }
    const FrameNumber frame = position().frame + (moment().atFrameEnd() ? 1 : 0);
    if (!stopAtHit(frame, Direction::Forward)) {
        moveTo(history().endOf(frame), Step::Frame);
    }
    return true;
}

void Player::seek(Position position) {
    cancel();
    if (position.frame > lastFrame()) {
        position = endOfFrame(lastFrame());
    }
    position = std::max(position, Position{});
    const Step unit = position.span == endOfFrame(0).span ? Step::Frame : Step::Call;
    if (!canReplay() || history().keeps(position.frame)) {
        moveTo(position, position == history().endOf(position.frame) ? Step::Frame : unit);
    } else if (position.frame > history().lastFrame()) {
        job_ = std::make_unique<Job>(Job{.target = position, .unit = unit});
    } else if (startReplay(setup(), position)) {
        job_->unit = unit;
    }
}

void Player::seekFrame(FrameNumber frame) {
    seek(endOfFrame(std::max<FrameNumber>(frame, 0)));
}

void Player::queue(Input input) {
    if (!canReplay()) {
        return;
    }
    if (!isBranching()) {
        branch();
    }
    if (std::holds_alternative<std::chrono::nanoseconds>(input)) {
        std::erase_if(queued_, [&](const Input& it) { return it.index() == input.index(); });
    }
    queued_.push_back(std::move(input));
}

void Player::unqueue(std::size_t index) {
    if (index < queued_.size()) {
        queued_.erase(queued_.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

std::vector<std::string> Player::heldKeys() const {
    std::set<std::string> held;
    const auto apply = [&](const Input& input) {
        if (const auto* key = std::get_if<KeyInput>(&input); key != nullptr && key->down) {
            held.insert(key->key);
        } else if (key != nullptr) {
            held.erase(key->key);
        }
    };
    for (const RecordedInput& recorded : setup().recording) {
        if (recorded.frame <= position().frame) {
            apply(recorded.input);
        }
    }
    if (inPresent() || isBranching()) {
        std::for_each(queued_.begin(), queued_.end(), apply);
    }
    return {held.begin(), held.end()};
}

bool Player::isBranching() const {
    return job_ && job_->kind == Job::Kind::Branch;
}

void Player::branch() {
    cancel();
    if (!canReplay() || inPresent()) {
        return;
    }
    if (position().frame == history().lastFrame()) {
        // The source stands there already.
        cutAfter(*run_->setup(), position().frame);
        queued_.clear();
        return;
    }
    RunSetup shorter = setup();
    cutAfter(shorter, position().frame);
    if (startReplay(shorter, position())) {
        job_->kind = Job::Kind::Branch;
        job_->queuedBefore = std::exchange(queued_, {});
    }
}

Result<void> Player::replayWith(Scene scene) {
    cancel();
    if (!canReplay()) {
        return failure("this run cannot be replayed");
    }
    // A run from elsewhere has no files but its own.
    const bool sealed = setup().sealed && scene.folder == setup().scene.folder;
    return startReplay({std::move(scene), setup().recording, lastFrame(), sealed ? setup().files : FileSnapshots{},
                        sealed, setup().race},
                       moment().atFrameEnd() ? endOfFrame(position().frame) : position());
}

Result<void> Player::startReplay(const RunSetup& setup, Position target) {
    auto run = RecordedRun::start(run_->source().restart(setup));
    if (!run) {
        return run.error();
    }
    job_ = std::make_unique<Job>(
        Job{.target = target, .unit = moment().atFrameEnd() ? Step::Frame : Step::Call, .run = std::move(*run)});
    return {};
}

void Player::runToBreakpoint(Direction direction) {
    cancel();
    hit_.reset();
    if (std::ranges::any_of(breakpoints_, &Breakpoint::enabled)) {
        job_ = std::make_unique<Job>(Job{.kind = Job::Kind::Search, .target = position(), .direction = direction});
    }
}

void Player::advanceReplay() {
    RecordedRun& run = job_->run ? *job_->run : *run_;
    if (run.history().lastFrame() < job_->target.frame && run.canRun()) {
        run.runFrame();
        if (job_->run) {
            run.keepWithin(budgetBytes_);
        } else {
            moveTo(history().end(), Step::Frame);
        }
    }
    if (run.history().lastFrame() < job_->target.frame && run.canRun()) {
        return;
    }
    if (job_->run && run.source().wasInterrupted()) {
        cancel();
        return;
    }
    const auto job = std::move(job_);
    if (job->run) {
        job->run->show(moment().revision() + 1);
        run_ = std::move(job->run);
    }
    moveTo(job->target, job->unit);
}

void Player::advanceSearch() {
    const Direction direction = job_->direction;
    const FrameNumber from = job_->target.frame;
    const std::optional<FrameNumber> frame =
        job_->searched++ == 0 ? std::optional(from) : history().frameBeyond(from, direction);
    if (!frame && (direction == Direction::Backward || !runFrame())) {
        job_.reset();
        moveTo(direction == Direction::Forward ? history().end() : history().begin(), Step::Frame);
        return;
    }
    job_->target.frame = frame.value_or(history().lastFrame());
    if (stopAtHit(job_->target.frame, direction)) {
        job_.reset();
    } else if (direction == Direction::Forward) {
        moveTo(history().endOf(job_->target.frame), Step::Frame);
    }
}

void Player::work(std::chrono::nanoseconds slice) {
    const auto start = std::chrono::steady_clock::now();
    while (job_) {
        job_->kind == Job::Kind::Search ? advanceSearch() : advanceReplay();
        if (std::chrono::steady_clock::now() - start >= slice) {
            return;
        }
    }
}

void Player::finishJob() {
    work(std::chrono::nanoseconds::max());
}

Player::Progress Player::progress() const {
    if (!job_) {
        return {};
    }
    if (job_->kind == Job::Kind::Search) {
        return {job_->searched,
                job_->direction == Direction::Forward ? 0 : position().frame - history().firstFrame() + 1};
    }
    return {(job_->run ? job_->run : run_)->history().lastFrame(), job_->target.frame};
}

void Player::cancel() {
    if (isBranching()) {
        queued_ = std::move(job_->queuedBefore);
    }
    job_.reset();
}

} // namespace fw
