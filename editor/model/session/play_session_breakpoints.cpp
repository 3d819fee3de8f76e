// The session's breakpoints, and how they become the player's.

#include "editor/model/session/play_session.h"

#include <algorithm>

namespace fw {

void PlaySession::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    if (const auto at = hit(); at && (at->breakpoint >= breakpoints.size() ||
                                      breakpoints[at->breakpoint].on != breakpoints_[at->breakpoint].on)) {
        outdatedHit_ = moment()->revision();
    }
    breakpoints_ = std::move(breakpoints);
    passOnBreakpoints();
    emit breakpointsChanged();
}

void PlaySession::addBreakpoint(Breakpoint breakpoint) {
    if (std::find(breakpoints_.begin(), breakpoints_.end(), breakpoint) == breakpoints_.end()) {
        auto all = breakpoints_;
        all.push_back(std::move(breakpoint));
        setBreakpoints(std::move(all));
    }
}

std::optional<BreakpointHit> PlaySession::hit() const {
    std::optional<BreakpointHit> found = player_ ? player_->hit() : std::nullopt;
    if (!found || found->breakpoint >= breakpointOrigins_.size() || outdatedHit_ == moment()->revision()) {
        return std::nullopt;
    }
    found->breakpoint = breakpointOrigins_[found->breakpoint];
    return found;
}

void PlaySession::passOnBreakpoints() {
    breakpointOrigins_.clear();
    if (!player_) {
        return;
    }
    std::vector<Breakpoint> resolved;
    for (std::size_t index = 0; index < breakpoints_.size(); ++index) {
        const Breakpoint& breakpoint = breakpoints_[index];
        if (const auto* line = std::get_if<breakOn::Line>(&breakpoint.on); line != nullptr && resolveLine_) {
            for (breakOn::Line& running : resolveLine_(*line)) {
                resolved.emplace_back(breakpoint).on = std::move(running);
            }
        } else {
            resolved.push_back(breakpoint);
        }
        breakpointOrigins_.resize(resolved.size(), index);
    }
    player_->setBreakpoints(std::move(resolved));
}

} // namespace fw
