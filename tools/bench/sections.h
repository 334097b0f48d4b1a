// Each section measures one thing and prints its rows.
#pragma once

#include "bench/comparison.h"
#include "bench/settings.h"

namespace spvs::tools::bench {

// Our own speed.
void MeasureGraphs(const Settings& settings, const Report& report);
void MeasureXenos(const Settings& settings, const Report& report);
void MeasureUnchanged(const Settings& settings, const Report& report);
void MeasurePlanner(const Settings& settings, const Report& report);
void MeasureFeatures(const Settings& settings, const Report& report);
void MeasureGrowth(const Settings& settings, const Report& report);

// What our output costs a driver.
void MeasureSize(const Settings& settings, const Report& report);
void MeasureGraphCompiles(const Settings& settings, const Report& report);
void MeasureRegisters(const Settings& settings, const Report& report);
void MeasureXenosCompiles(const Settings& settings, const Report& report);
void MeasurePixelCompiles(const Settings& settings, const Report& report);
void MeasureBesideGlsl(const Settings& settings, const Report& report);
void MeasureRuns(const Settings& settings, const Report& report);
void MeasureDraws(const Settings& settings, const Report& report);

}  // namespace spvs::tools::bench
