#pragma once

#include "spv_structurize/xenos.h"
