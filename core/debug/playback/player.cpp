#include "core/debug/playback/player.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace fw {

Player::Player(std::unique_ptr<RecordedRun> run, std::size_t budgetBytes)
    : run_(std::move(run)), budgetBytes_(budgetBytes) {
    run_->show(1);
    if (canReplay()) {
        checkpoints_.update(*run_, needsAt(0));
    }
    moveTo(history().begin(), Step::Call);
    atStart_ = true;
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
    const RecordedRun& furthest = latest_ ? *latest_ : *run_;
    const FrameNumber recorded = furthest.history().lastFrame();
    return canReplay() && furthest.canRun() ? std::max(setup().lastFrame, recorded) : recorded;
}

std::optional<FrameNumber> Player::frameOf(Seq record) const {
    if (const auto kept = history().after(record); kept || !canReplay()) {
        return kept ? std::optional(kept->frame) : std::nullopt;
    }
    const std::vector<Seq>& ends = setup().digest.frameEnds;
    const auto found = std::ranges::upper_bound(ends, record);
    return record >= 0 && found != ends.end() ? std::optional(found - ends.begin()) : std::nullopt;
}

void Player::setBudget(std::size_t bytes) {
    budgetBytes_ = bytes;
    checkpoints_.keepWithin(needsAt(position().frame));
    keepWithinBudget();
}

Checkpoints::Needs Player::needsAt(FrameNumber cursor) const {
    return {lastFrame(), cursor, budgetBytes_ / 2};
}

/// `coming` is a replay that is about to be shown. It goes first, then the run that is shown, then the latest.
void Player::keepWithinBudget(RecordedRun* coming) {
    if (!canReplay()) {
        run_->keepWithin(budgetBytes_ - budgetBytes_ / 8);
        return;
    }
    // A history does not count what the allocator adds, and the run itself needs some memory too.
    const std::size_t taken =
        budgetBytes_ / 8 + checkpoints_.bytes() + setup().recording.capacity() * sizeof(RecordedInput);
    std::size_t left = std::max(budgetBytes_ - std::min(taken, budgetBytes_), budgetBytes_ / 8);
    for (RecordedRun* run : {coming, run_.get(), latest_.get()}) {
        if (run != nullptr) {
            run->keepWithin(left);
            left -= std::min(left, run->history().bytes());
        }
    }
}

bool Player::runFrame(std::optional<std::chrono::nanoseconds> length) {
    if (!run_->canRun()) {
        return false;
    }
    const FrameNumber last = history().lastFrame();
    if (canReplay() && last >= lastFrame()) {
        for (Input& input : std::exchange(queued_, {})) {
            run_->record(std::move(input));
        }
        if (length) {
            run_->record(*length);
        }
    }
    run_->runFrame();
    if (canReplay()) {
        checkpoints_.update(*run_, needsAt(last));
    }
    if (const auto stop = stopReason(); stop && stop->crashed) {
        failure_ = stop->text;
    }
    return history().lastFrame() > last;
}

bool Player::extendHistory(std::optional<std::chrono::nanoseconds> length) {
    if (const Position here = position(); here == history().end() && latest_ && latest_->history().keeps(here.frame)) {
        show(std::move(latest_));
        run_->moment().seek(here);
    }
    return position() != history().end() || runFrame(length);
}

void Player::moveTo(Position position, Step unit) {
    hit_.reset();
    errorHit_.reset();
    line_.reset();
    atStart_ = false;
    run_->moment().seek(position, unit);
    keepWithinBudget();
}

Player::Cursor Player::cursor() const {
    return {position(), line_ ? std::optional(line_->stop) : std::nullopt, atStart_};
}

bool Player::step(Step unit, Direction direction) {
    cancel();
    if (direction == Direction::Forward && !extendHistory()) {
        return false;
    }
    if (direction == Direction::Backward && unit == Step::Call && line_) {
        moveTo(position(), unit);
        return true;
    }
    const FrameNumber first = history().firstFrame();
    const auto next = history().step(position(), unit, direction);
    // The first position that is kept is no stop, unless the run begins there.
    if (direction == Direction::Backward && canReplay() && first > 0 &&
        next.value_or(position()) == history().begin()) {
        begin(reach(endOfFrame(first - 1), unit));
        return true;
    }
    if (next) {
        moveTo(*next, unit);
    }
    return next.has_value();
}

bool Player::play(std::optional<std::chrono::nanoseconds> length) {
    constexpr auto withinAFrame = std::chrono::milliseconds(30);
    cancel();
    if (!extendHistory(length)) {
        return false;
    }
    begin(playFrame());
    work(withinAFrame);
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
    } else {
        begin(reach(position, unit));
    }
}

void Player::seekFrame(FrameNumber frame) {
    seek(endOfFrame(std::max<FrameNumber>(frame, 0)));
}

void Player::seek(FrameNumber frame, FrameTime time) {
    cancel();
    begin(reach(frame, time));
    if (history().keeps(frame)) {
        finishJob();
    }
}

void Player::queue(Input input) {
    if (!canReplay()) {
        return;
    }
    if (!queuedBeforeBranch_) {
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
    if (inPresent() || queuedBeforeBranch_) {
        std::for_each(queued_.begin(), queued_.end(), apply);
    }
    return {held.begin(), held.end()};
}

void Player::begin(Job job) {
    job_.emplace(std::move(job));
}

void Player::work(std::chrono::nanoseconds slice) {
    const auto start = std::chrono::steady_clock::now();
    try {
        while (job_) {
            if (!job_->advance()) {
                job_.reset();
            } else if (std::chrono::steady_clock::now() - start >= slice) {
                return;
            }
        }
    } catch (const Job::Ended& ended) {
        if (!ended.error.empty()) {
            failure_ = ended.error;
        }
        cancel();
    }
}

void Player::finishJob() {
    work(std::chrono::nanoseconds::max());
}

void Player::cancel() {
    if (auto before = std::exchange(queuedBeforeBranch_, std::nullopt)) {
        queued_ = std::move(*before);
    }
    job_.reset();
}

std::optional<std::string> Player::takeFailure() {
    if (const std::size_t lost = checkpoints_.takeLost(); lost > 0 && !failure_) {
        return counted(lost, "checkpoint") + " had been killed, so the replay began further back";
    }
    return std::exchange(failure_, std::nullopt);
}

} // namespace fw
