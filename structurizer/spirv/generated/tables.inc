// Written by generate_grammar.py from the grammars of SPIRV-Headers 1.4.350.0. Do not edit.
// The grammars are copyright The Khronos Group Inc.; third_party/NOTICES.md has their licence.
// clang-format off

constexpr OpcodeRow kOpcodeRows[] = {
  {0, "OpNop", "", 1, 0},
  {1, "OpUndef", "", 3, kHasType | kHasResult | kPlainValue},
  {2, "OpSourceContinued", "s", 2, 0},
  {3, "OpSource", "llis", 3, 0},
  {4, "OpSourceExtension", "s", 2, 0},
  {5, "OpName", "is", 3, 0},
  {6, "OpMemberName", "ils", 4, 0},
  {7, "OpString", "s", 3, kHasResult},
  {8, "OpLine", "ill", 4, 0},
  {10, "OpExtension", "s", 2, 0},
  {11, "OpExtInstImport", "s", 3, kHasResult},
  {12, "OpExtInst", "il*i", 5, kHasType | kHasResult},
  {14, "OpMemoryModel", "ll", 3, 0},
  {15, "OpEntryPoint", "lis*i", 4, 0},
  {16, "OpExecutionMode", "ie", 3, 0},
  {17, "OpCapability", "l", 2, 0},
  {19, "OpTypeVoid", "", 2, kHasResult},
  {20, "OpTypeBool", "", 2, kHasResult},
  {21, "OpTypeInt", "ll", 4, kHasResult},
  {22, "OpTypeFloat", "ll", 3, kHasResult},
  {23, "OpTypeVector", "il", 4, kHasResult},
  {24, "OpTypeMatrix", "il", 4, kHasResult},
  {25, "OpTypeImage", "illlllll", 9, kHasResult},
  {26, "OpTypeSampler", "", 2, kHasResult},
  {27, "OpTypeSampledImage", "i", 3, kHasResult},
  {28, "OpTypeArray", "ii", 4, kHasResult},
  {29, "OpTypeRuntimeArray", "i", 3, kHasResult},
  {30, "OpTypeStruct", "*i", 2, kHasResult},
  {31, "OpTypeOpaque", "s", 3, kHasResult},
  {32, "OpTypePointer", "li", 4, kHasResult},
  {33, "OpTypeFunction", "i*i", 3, kHasResult},
  {34, "OpTypeEvent", "", 2, kHasResult},
  {35, "OpTypeDeviceEvent", "", 2, kHasResult},
  {36, "OpTypeReserveId", "", 2, kHasResult},
  {37, "OpTypeQueue", "", 2, kHasResult},
  {38, "OpTypePipe", "l", 3, kHasResult},
  {39, "OpTypeForwardPointer", "il", 3, 0},
  {41, "OpConstantTrue", "", 3, kHasType | kHasResult | kPlainValue},
  {42, "OpConstantFalse", "", 3, kHasType | kHasResult | kPlainValue},
  {43, "OpConstant", "*l", 4, kHasType | kHasResult | kPlainValue},
  {44, "OpConstantComposite", "*i", 3, kHasType | kHasResult | kPlainValue},
  {45, "OpConstantSampler", "lll", 6, kHasType | kHasResult | kPlainValue},
  {46, "OpConstantNull", "", 3, kHasType | kHasResult | kPlainValue},
  {48, "OpSpecConstantTrue", "", 3, kHasType | kHasResult | kPlainValue},
  {49, "OpSpecConstantFalse", "", 3, kHasType | kHasResult | kPlainValue},
  {50, "OpSpecConstant", "*l", 4, kHasType | kHasResult | kPlainValue},
  {51, "OpSpecConstantComposite", "*i", 3, kHasType | kHasResult | kPlainValue},
  {52, "OpSpecConstantOp", "o", 4, kHasType | kHasResult | kPlainValue},
  {54, "OpFunction", "li", 5, kHasType | kHasResult},
  {55, "OpFunctionParameter", "", 3, kHasType | kHasResult | kPlainValue},
  {56, "OpFunctionEnd", "", 1, 0},
  {57, "OpFunctionCall", "i*i", 4, kHasType | kHasResult},
  {59, "OpVariable", "li", 4, kHasType | kHasResult | kPlainValue},
  {60, "OpImageTexelPointer", "iii", 6, kHasType | kHasResult | kPlainValue},
  {61, "OpLoad", "iA", 4, kHasType | kHasResult | kPlainValue},
  {62, "OpStore", "iiA", 3, 0},
  {63, "OpCopyMemory", "iiAA", 3, 0},
  {64, "OpCopyMemorySized", "iiiAA", 4, 0},
  {65, "OpAccessChain", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {66, "OpInBoundsAccessChain", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {67, "OpPtrAccessChain", "ii*i", 5, kHasType | kHasResult | kPlainValue},
  {68, "OpArrayLength", "il", 5, kHasType | kHasResult | kPlainValue},
  {69, "OpGenericPtrMemSemantics", "i", 4, kHasType | kHasResult | kPlainValue},
  {70, "OpInBoundsPtrAccessChain", "ii*i", 5, kHasType | kHasResult | kPlainValue},
  {71, "OpDecorate", "id", 3, 0},
  {72, "OpMemberDecorate", "ild", 4, 0},
  {73, "OpDecorationGroup", "", 2, kHasResult},
  {74, "OpGroupDecorate", "i*i", 2, 0},
  {75, "OpGroupMemberDecorate", "i*il", 2, 0},
  {77, "OpVectorExtractDynamic", "ii", 5, kHasType | kHasResult | kPlainValue},
  {78, "OpVectorInsertDynamic", "iii", 6, kHasType | kHasResult | kPlainValue},
  {79, "OpVectorShuffle", "ii*l", 5, kHasType | kHasResult | kPlainValue},
  {80, "OpCompositeConstruct", "*i", 3, kHasType | kHasResult | kPlainValue},
  {81, "OpCompositeExtract", "i*l", 4, kHasType | kHasResult | kPlainValue},
  {82, "OpCompositeInsert", "ii*l", 5, kHasType | kHasResult | kPlainValue},
  {83, "OpCopyObject", "i", 4, kHasType | kHasResult | kPlainValue},
  {84, "OpTranspose", "i", 4, kHasType | kHasResult | kPlainValue},
  {86, "OpSampledImage", "ii", 5, kHasType | kHasResult | kPlainValue},
  {87, "OpImageSampleImplicitLod", "iiB", 5, kHasType | kHasResult | kConvergent},
  {88, "OpImageSampleExplicitLod", "iiB", 6, kHasType | kHasResult | kPlainValue},
  {89, "OpImageSampleDrefImplicitLod", "iiiB", 6, kHasType | kHasResult | kConvergent},
  {90, "OpImageSampleDrefExplicitLod", "iiiB", 7, kHasType | kHasResult | kPlainValue},
  {91, "OpImageSampleProjImplicitLod", "iiB", 5, kHasType | kHasResult | kConvergent},
  {92, "OpImageSampleProjExplicitLod", "iiB", 6, kHasType | kHasResult | kPlainValue},
  {93, "OpImageSampleProjDrefImplicitLod", "iiiB", 6, kHasType | kHasResult | kConvergent},
  {94, "OpImageSampleProjDrefExplicitLod", "iiiB", 7, kHasType | kHasResult | kPlainValue},
  {95, "OpImageFetch", "iiB", 5, kHasType | kHasResult | kPlainValue},
  {96, "OpImageGather", "iiiB", 6, kHasType | kHasResult | kPlainValue},
  {97, "OpImageDrefGather", "iiiB", 6, kHasType | kHasResult | kPlainValue},
  {98, "OpImageRead", "iiB", 5, kHasType | kHasResult | kPlainValue},
  {99, "OpImageWrite", "iiiB", 4, 0},
  {100, "OpImage", "i", 4, kHasType | kHasResult | kPlainValue},
  {101, "OpImageQueryFormat", "i", 4, kHasType | kHasResult | kPlainValue},
  {102, "OpImageQueryOrder", "i", 4, kHasType | kHasResult | kPlainValue},
  {103, "OpImageQuerySizeLod", "ii", 5, kHasType | kHasResult | kPlainValue},
  {104, "OpImageQuerySize", "i", 4, kHasType | kHasResult | kPlainValue},
  {105, "OpImageQueryLod", "ii", 5, kHasType | kHasResult | kConvergent},
  {106, "OpImageQueryLevels", "i", 4, kHasType | kHasResult | kPlainValue},
  {107, "OpImageQuerySamples", "i", 4, kHasType | kHasResult | kPlainValue},
  {109, "OpConvertFToU", "i", 4, kHasType | kHasResult | kPlainValue},
  {110, "OpConvertFToS", "i", 4, kHasType | kHasResult | kPlainValue},
  {111, "OpConvertSToF", "i", 4, kHasType | kHasResult | kPlainValue},
  {112, "OpConvertUToF", "i", 4, kHasType | kHasResult | kPlainValue},
  {113, "OpUConvert", "i", 4, kHasType | kHasResult | kPlainValue},
  {114, "OpSConvert", "i", 4, kHasType | kHasResult | kPlainValue},
  {115, "OpFConvert", "i", 4, kHasType | kHasResult | kPlainValue},
  {116, "OpQuantizeToF16", "i", 4, kHasType | kHasResult | kPlainValue},
  {117, "OpConvertPtrToU", "i", 4, kHasType | kHasResult | kPlainValue},
  {118, "OpSatConvertSToU", "i", 4, kHasType | kHasResult | kPlainValue},
  {119, "OpSatConvertUToS", "i", 4, kHasType | kHasResult | kPlainValue},
  {120, "OpConvertUToPtr", "i", 4, kHasType | kHasResult | kPlainValue},
  {121, "OpPtrCastToGeneric", "i", 4, kHasType | kHasResult | kPlainValue},
  {122, "OpGenericCastToPtr", "i", 4, kHasType | kHasResult | kPlainValue},
  {123, "OpGenericCastToPtrExplicit", "il", 5, kHasType | kHasResult | kPlainValue},
  {124, "OpBitcast", "i", 4, kHasType | kHasResult | kPlainValue},
  {126, "OpSNegate", "i", 4, kHasType | kHasResult | kPlainValue},
  {127, "OpFNegate", "i", 4, kHasType | kHasResult | kPlainValue},
  {128, "OpIAdd", "ii", 5, kHasType | kHasResult | kPlainValue},
  {129, "OpFAdd", "ii", 5, kHasType | kHasResult | kPlainValue},
  {130, "OpISub", "ii", 5, kHasType | kHasResult | kPlainValue},
  {131, "OpFSub", "ii", 5, kHasType | kHasResult | kPlainValue},
  {132, "OpIMul", "ii", 5, kHasType | kHasResult | kPlainValue},
  {133, "OpFMul", "ii", 5, kHasType | kHasResult | kPlainValue},
  {134, "OpUDiv", "ii", 5, kHasType | kHasResult | kPlainValue},
  {135, "OpSDiv", "ii", 5, kHasType | kHasResult | kPlainValue},
  {136, "OpFDiv", "ii", 5, kHasType | kHasResult | kPlainValue},
  {137, "OpUMod", "ii", 5, kHasType | kHasResult | kPlainValue},
  {138, "OpSRem", "ii", 5, kHasType | kHasResult | kPlainValue},
  {139, "OpSMod", "ii", 5, kHasType | kHasResult | kPlainValue},
  {140, "OpFRem", "ii", 5, kHasType | kHasResult | kPlainValue},
  {141, "OpFMod", "ii", 5, kHasType | kHasResult | kPlainValue},
  {142, "OpVectorTimesScalar", "ii", 5, kHasType | kHasResult | kPlainValue},
  {143, "OpMatrixTimesScalar", "ii", 5, kHasType | kHasResult | kPlainValue},
  {144, "OpVectorTimesMatrix", "ii", 5, kHasType | kHasResult | kPlainValue},
  {145, "OpMatrixTimesVector", "ii", 5, kHasType | kHasResult | kPlainValue},
  {146, "OpMatrixTimesMatrix", "ii", 5, kHasType | kHasResult | kPlainValue},
  {147, "OpOuterProduct", "ii", 5, kHasType | kHasResult | kPlainValue},
  {148, "OpDot", "ii", 5, kHasType | kHasResult | kPlainValue},
  {149, "OpIAddCarry", "ii", 5, kHasType | kHasResult | kPlainValue},
  {150, "OpISubBorrow", "ii", 5, kHasType | kHasResult | kPlainValue},
  {151, "OpUMulExtended", "ii", 5, kHasType | kHasResult | kPlainValue},
  {152, "OpSMulExtended", "ii", 5, kHasType | kHasResult | kPlainValue},
  {154, "OpAny", "i", 4, kHasType | kHasResult | kPlainValue},
  {155, "OpAll", "i", 4, kHasType | kHasResult | kPlainValue},
  {156, "OpIsNan", "i", 4, kHasType | kHasResult | kPlainValue},
  {157, "OpIsInf", "i", 4, kHasType | kHasResult | kPlainValue},
  {158, "OpIsFinite", "i", 4, kHasType | kHasResult | kPlainValue},
  {159, "OpIsNormal", "i", 4, kHasType | kHasResult | kPlainValue},
  {160, "OpSignBitSet", "i", 4, kHasType | kHasResult | kPlainValue},
  {161, "OpLessOrGreater", "ii", 5, kHasType | kHasResult | kPlainValue},
  {162, "OpOrdered", "ii", 5, kHasType | kHasResult | kPlainValue},
  {163, "OpUnordered", "ii", 5, kHasType | kHasResult | kPlainValue},
  {164, "OpLogicalEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {165, "OpLogicalNotEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {166, "OpLogicalOr", "ii", 5, kHasType | kHasResult | kPlainValue},
  {167, "OpLogicalAnd", "ii", 5, kHasType | kHasResult | kPlainValue},
  {168, "OpLogicalNot", "i", 4, kHasType | kHasResult | kPlainValue},
  {169, "OpSelect", "iii", 6, kHasType | kHasResult | kPlainValue},
  {170, "OpIEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {171, "OpINotEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {172, "OpUGreaterThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {173, "OpSGreaterThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {174, "OpUGreaterThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {175, "OpSGreaterThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {176, "OpULessThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {177, "OpSLessThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {178, "OpULessThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {179, "OpSLessThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {180, "OpFOrdEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {181, "OpFUnordEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {182, "OpFOrdNotEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {183, "OpFUnordNotEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {184, "OpFOrdLessThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {185, "OpFUnordLessThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {186, "OpFOrdGreaterThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {187, "OpFUnordGreaterThan", "ii", 5, kHasType | kHasResult | kPlainValue},
  {188, "OpFOrdLessThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {189, "OpFUnordLessThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {190, "OpFOrdGreaterThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {191, "OpFUnordGreaterThanEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {194, "OpShiftRightLogical", "ii", 5, kHasType | kHasResult | kPlainValue},
  {195, "OpShiftRightArithmetic", "ii", 5, kHasType | kHasResult | kPlainValue},
  {196, "OpShiftLeftLogical", "ii", 5, kHasType | kHasResult | kPlainValue},
  {197, "OpBitwiseOr", "ii", 5, kHasType | kHasResult | kPlainValue},
  {198, "OpBitwiseXor", "ii", 5, kHasType | kHasResult | kPlainValue},
  {199, "OpBitwiseAnd", "ii", 5, kHasType | kHasResult | kPlainValue},
  {200, "OpNot", "i", 4, kHasType | kHasResult | kPlainValue},
  {201, "OpBitFieldInsert", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {202, "OpBitFieldSExtract", "iii", 6, kHasType | kHasResult | kPlainValue},
  {203, "OpBitFieldUExtract", "iii", 6, kHasType | kHasResult | kPlainValue},
  {204, "OpBitReverse", "i", 4, kHasType | kHasResult | kPlainValue},
  {205, "OpBitCount", "i", 4, kHasType | kHasResult | kPlainValue},
  {207, "OpDPdx", "i", 4, kHasType | kHasResult | kConvergent},
  {208, "OpDPdy", "i", 4, kHasType | kHasResult | kConvergent},
  {209, "OpFwidth", "i", 4, kHasType | kHasResult | kConvergent},
  {210, "OpDPdxFine", "i", 4, kHasType | kHasResult | kConvergent},
  {211, "OpDPdyFine", "i", 4, kHasType | kHasResult | kConvergent},
  {212, "OpFwidthFine", "i", 4, kHasType | kHasResult | kConvergent},
  {213, "OpDPdxCoarse", "i", 4, kHasType | kHasResult | kConvergent},
  {214, "OpDPdyCoarse", "i", 4, kHasType | kHasResult | kConvergent},
  {215, "OpFwidthCoarse", "i", 4, kHasType | kHasResult | kConvergent},
  {218, "OpEmitVertex", "", 1, 0},
  {219, "OpEndPrimitive", "", 1, 0},
  {220, "OpEmitStreamVertex", "i", 2, 0},
  {221, "OpEndStreamPrimitive", "i", 2, 0},
  {224, "OpControlBarrier", "iii", 4, kConvergent},
  {225, "OpMemoryBarrier", "ii", 3, 0},
  {227, "OpAtomicLoad", "iii", 6, kHasType | kHasResult | kPlainValue},
  {228, "OpAtomicStore", "iiii", 5, 0},
  {229, "OpAtomicExchange", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {230, "OpAtomicCompareExchange", "iiiiii", 9, kHasType | kHasResult | kPlainValue},
  {231, "OpAtomicCompareExchangeWeak", "iiiiii", 9, kHasType | kHasResult | kPlainValue},
  {232, "OpAtomicIIncrement", "iii", 6, kHasType | kHasResult | kPlainValue},
  {233, "OpAtomicIDecrement", "iii", 6, kHasType | kHasResult | kPlainValue},
  {234, "OpAtomicIAdd", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {235, "OpAtomicISub", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {236, "OpAtomicSMin", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {237, "OpAtomicUMin", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {238, "OpAtomicSMax", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {239, "OpAtomicUMax", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {240, "OpAtomicAnd", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {241, "OpAtomicOr", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {242, "OpAtomicXor", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {245, "OpPhi", "*ii", 3, kHasType | kHasResult},
  {246, "OpLoopMerge", "iiC", 4, 0},
  {247, "OpSelectionMerge", "il", 3, 0},
  {248, "OpLabel", "", 2, kHasResult},
  {249, "OpBranch", "i", 2, 0},
  {250, "OpBranchConditional", "iii*l", 4, 0},
  {251, "OpSwitch", "ii*?", 3, 0},
  {252, "OpKill", "", 1, 0},
  {253, "OpReturn", "", 1, 0},
  {254, "OpReturnValue", "i", 2, 0},
  {255, "OpUnreachable", "", 1, 0},
  {256, "OpLifetimeStart", "il", 3, 0},
  {257, "OpLifetimeStop", "il", 3, 0},
  {259, "OpGroupAsyncCopy", "iiiiii", 9, kHasType | kHasResult | kConvergent},
  {260, "OpGroupWaitEvents", "iii", 4, kConvergent},
  {261, "OpGroupAll", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {262, "OpGroupAny", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {263, "OpGroupBroadcast", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {264, "OpGroupIAdd", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {265, "OpGroupFAdd", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {266, "OpGroupFMin", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {267, "OpGroupUMin", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {268, "OpGroupSMin", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {269, "OpGroupFMax", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {270, "OpGroupUMax", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {271, "OpGroupSMax", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {274, "OpReadPipe", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {275, "OpWritePipe", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {276, "OpReservedReadPipe", "iiiiii", 9, kHasType | kHasResult | kPlainValue},
  {277, "OpReservedWritePipe", "iiiiii", 9, kHasType | kHasResult | kPlainValue},
  {278, "OpReserveReadPipePackets", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {279, "OpReserveWritePipePackets", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {280, "OpCommitReadPipe", "iiii", 5, 0},
  {281, "OpCommitWritePipe", "iiii", 5, 0},
  {282, "OpIsValidReserveId", "i", 4, kHasType | kHasResult | kPlainValue},
  {283, "OpGetNumPipePackets", "iii", 6, kHasType | kHasResult | kPlainValue},
  {284, "OpGetMaxPipePackets", "iii", 6, kHasType | kHasResult | kPlainValue},
  {285, "OpGroupReserveReadPipePackets", "iiiii", 8, kHasType | kHasResult | kConvergent},
  {286, "OpGroupReserveWritePipePackets", "iiiii", 8, kHasType | kHasResult | kConvergent},
  {287, "OpGroupCommitReadPipe", "iiiii", 6, kConvergent},
  {288, "OpGroupCommitWritePipe", "iiiii", 6, kConvergent},
  {291, "OpEnqueueMarker", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {292, "OpEnqueueKernel", "iiiiiiiiii*i", 13, kHasType | kHasResult | kPlainValue},
  {293, "OpGetKernelNDrangeSubGroupCount", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {294, "OpGetKernelNDrangeMaxSubGroupSize", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {295, "OpGetKernelWorkGroupSize", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {296, "OpGetKernelPreferredWorkGroupSizeMultiple", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {297, "OpRetainEvent", "i", 2, 0},
  {298, "OpReleaseEvent", "i", 2, 0},
  {299, "OpCreateUserEvent", "", 3, kHasType | kHasResult | kPlainValue},
  {300, "OpIsValidEvent", "i", 4, kHasType | kHasResult | kPlainValue},
  {301, "OpSetUserEventStatus", "ii", 3, 0},
  {302, "OpCaptureEventProfilingInfo", "iii", 4, 0},
  {303, "OpGetDefaultQueue", "", 3, kHasType | kHasResult | kPlainValue},
  {304, "OpBuildNDRange", "iii", 6, kHasType | kHasResult | kPlainValue},
  {305, "OpImageSparseSampleImplicitLod", "iiB", 5, kHasType | kHasResult | kConvergent},
  {306, "OpImageSparseSampleExplicitLod", "iiB", 6, kHasType | kHasResult | kPlainValue},
  {307, "OpImageSparseSampleDrefImplicitLod", "iiiB", 6, kHasType | kHasResult | kConvergent},
  {308, "OpImageSparseSampleDrefExplicitLod", "iiiB", 7, kHasType | kHasResult | kPlainValue},
  {309, "OpImageSparseSampleProjImplicitLod", "iiB", 5, kHasType | kHasResult | kConvergent},
  {310, "OpImageSparseSampleProjExplicitLod", "iiB", 6, kHasType | kHasResult | kPlainValue},
  {311, "OpImageSparseSampleProjDrefImplicitLod", "iiiB", 6, kHasType | kHasResult | kConvergent},
  {312, "OpImageSparseSampleProjDrefExplicitLod", "iiiB", 7, kHasType | kHasResult | kPlainValue},
  {313, "OpImageSparseFetch", "iiB", 5, kHasType | kHasResult | kPlainValue},
  {314, "OpImageSparseGather", "iiiB", 6, kHasType | kHasResult | kPlainValue},
  {315, "OpImageSparseDrefGather", "iiiB", 6, kHasType | kHasResult | kPlainValue},
  {316, "OpImageSparseTexelsResident", "i", 4, kHasType | kHasResult | kPlainValue},
  {317, "OpNoLine", "", 1, 0},
  {318, "OpAtomicFlagTestAndSet", "iii", 6, kHasType | kHasResult | kPlainValue},
  {319, "OpAtomicFlagClear", "iii", 4, 0},
  {320, "OpImageSparseRead", "iiB", 5, kHasType | kHasResult | kPlainValue},
  {321, "OpSizeOf", "i", 4, kHasType | kHasResult | kPlainValue},
  {322, "OpTypePipeStorage", "", 2, kHasResult},
  {323, "OpConstantPipeStorage", "lll", 6, kHasType | kHasResult | kPlainValue},
  {324, "OpCreatePipeFromPipeStorage", "i", 4, kHasType | kHasResult | kPlainValue},
  {325, "OpGetKernelLocalSizeForSubgroupCount", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {326, "OpGetKernelMaxNumSubgroups", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {327, "OpTypeNamedBarrier", "", 2, kHasResult},
  {328, "OpNamedBarrierInitialize", "i", 4, kHasType | kHasResult | kConvergent},
  {329, "OpMemoryNamedBarrier", "iii", 4, kConvergent},
  {330, "OpModuleProcessed", "s", 2, 0},
  {331, "OpExecutionModeId", "ie", 3, 0},
  {332, "OpDecorateId", "id", 3, 0},
  {333, "OpGroupNonUniformElect", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {334, "OpGroupNonUniformAll", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {335, "OpGroupNonUniformAny", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {336, "OpGroupNonUniformAllEqual", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {337, "OpGroupNonUniformBroadcast", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {338, "OpGroupNonUniformBroadcastFirst", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {339, "OpGroupNonUniformBallot", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {340, "OpGroupNonUniformInverseBallot", "ii", 5, kHasType | kHasResult | kConvergent},
  {341, "OpGroupNonUniformBallotBitExtract", "iii", 6, kHasType | kHasResult | kConvergent},
  {342, "OpGroupNonUniformBallotBitCount", "ili", 6, kHasType | kHasResult | kConvergent},
  {343, "OpGroupNonUniformBallotFindLSB", "ii", 5, kHasType | kHasResult | kConvergent},
  {344, "OpGroupNonUniformBallotFindMSB", "ii", 5, kHasType | kHasResult | kConvergent},
  {345, "OpGroupNonUniformShuffle", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {346, "OpGroupNonUniformShuffleXor", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {347, "OpGroupNonUniformShuffleUp", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {348, "OpGroupNonUniformShuffleDown", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {349, "OpGroupNonUniformIAdd", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {350, "OpGroupNonUniformFAdd", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {351, "OpGroupNonUniformIMul", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {352, "OpGroupNonUniformFMul", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {353, "OpGroupNonUniformSMin", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {354, "OpGroupNonUniformUMin", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {355, "OpGroupNonUniformFMin", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {356, "OpGroupNonUniformSMax", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {357, "OpGroupNonUniformUMax", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {358, "OpGroupNonUniformFMax", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {359, "OpGroupNonUniformBitwiseAnd", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {360, "OpGroupNonUniformBitwiseOr", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {361, "OpGroupNonUniformBitwiseXor", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {362, "OpGroupNonUniformLogicalAnd", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {363, "OpGroupNonUniformLogicalOr", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {364, "OpGroupNonUniformLogicalXor", "ilii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {365, "OpGroupNonUniformQuadBroadcast", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {366, "OpGroupNonUniformQuadSwap", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {400, "OpCopyLogical", "i", 4, kHasType | kHasResult | kPlainValue},
  {401, "OpPtrEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {402, "OpPtrNotEqual", "ii", 5, kHasType | kHasResult | kPlainValue},
  {403, "OpPtrDiff", "ii", 5, kHasType | kHasResult | kPlainValue},
  {4160, "OpColorAttachmentReadEXT", "ii", 4, kHasType | kHasResult | kPlainValue},
  {4161, "OpDepthAttachmentReadEXT", "i", 3, kHasType | kHasResult | kPlainValue},
  {4162, "OpStencilAttachmentReadEXT", "i", 3, kHasType | kHasResult | kPlainValue},
  {4163, "OpTypeTensorARM", "iii", 3, kHasResult},
  {4164, "OpTensorReadARM", "iiD", 5, kHasType | kHasResult | kPlainValue},
  {4165, "OpTensorWriteARM", "iiiD", 4, 0},
  {4166, "OpTensorQuerySizeARM", "ii", 5, kHasType | kHasResult | kPlainValue},
  {4181, "OpGraphConstantARM", "l", 4, kHasType | kHasResult | kPlainValue},
  {4182, "OpGraphEntryPointARM", "is*i", 3, 0},
  {4183, "OpGraphARM", "", 3, kHasType | kHasResult | kPlainValue},
  {4184, "OpGraphInputARM", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {4185, "OpGraphSetOutputARM", "ii*i", 3, 0},
  {4186, "OpGraphEndARM", "", 1, 0},
  {4190, "OpTypeGraphARM", "l*i", 3, kHasResult},
  {4416, "OpTerminateInvocation", "", 1, 0},
  {4417, "OpTypeUntypedPointerKHR", "l", 3, kHasResult},
  {4418, "OpUntypedVariableKHR", "lii", 4, kHasType | kHasResult | kPlainValue},
  {4419, "OpUntypedAccessChainKHR", "ii*i", 5, kHasType | kHasResult | kPlainValue},
  {4420, "OpUntypedInBoundsAccessChainKHR", "ii*i", 5, kHasType | kHasResult | kPlainValue},
  {4421, "OpSubgroupBallotKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {4422, "OpSubgroupFirstInvocationKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {4423, "OpUntypedPtrAccessChainKHR", "iii*i", 6, kHasType | kHasResult | kPlainValue},
  {4424, "OpUntypedInBoundsPtrAccessChainKHR", "iii*i", 6, kHasType | kHasResult | kPlainValue},
  {4425, "OpUntypedArrayLengthKHR", "iil", 6, kHasType | kHasResult | kPlainValue},
  {4426, "OpUntypedPrefetchKHR", "iiiii", 3, 0},
  {4427, "OpFmaKHR", "iii", 6, kHasType | kHasResult | kPlainValue},
  {4428, "OpSubgroupAllKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {4429, "OpSubgroupAnyKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {4430, "OpSubgroupAllEqualKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {4431, "OpGroupNonUniformRotateKHR", "iiii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {4432, "OpSubgroupReadInvocationKHR", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {4433, "OpExtInstWithForwardRefsKHR", "il*i", 5, kHasType | kHasResult},
  {4434, "OpUntypedGroupAsyncCopyKHR", "iiiiiiiAA", 10, kHasType | kHasResult | kConvergent},
  {4445, "OpTraceRayKHR", "iiiiiiiiiii", 12, 0},
  {4446, "OpExecuteCallableKHR", "ii", 3, 0},
  {4447, "OpConvertUToAccelerationStructureKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {4448, "OpIgnoreIntersectionKHR", "", 1, 0},
  {4449, "OpTerminateRayKHR", "", 1, 0},
  {4450, "OpSDot", "iil", 5, kHasType | kHasResult | kPlainValue},
  {4451, "OpUDot", "iil", 5, kHasType | kHasResult | kPlainValue},
  {4452, "OpSUDot", "iil", 5, kHasType | kHasResult | kPlainValue},
  {4453, "OpSDotAccSat", "iiil", 6, kHasType | kHasResult | kPlainValue},
  {4454, "OpUDotAccSat", "iiil", 6, kHasType | kHasResult | kPlainValue},
  {4455, "OpSUDotAccSat", "iiil", 6, kHasType | kHasResult | kPlainValue},
  {4456, "OpTypeCooperativeMatrixKHR", "iiiii", 7, kHasResult},
  {4457, "OpCooperativeMatrixLoadKHR", "iiiA", 5, kHasType | kHasResult | kConvergent},
  {4458, "OpCooperativeMatrixStoreKHR", "iiiiA", 4, kConvergent},
  {4459, "OpCooperativeMatrixMulAddKHR", "iiil", 6, kHasType | kHasResult | kConvergent},
  {4460, "OpCooperativeMatrixLengthKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {4461, "OpConstantCompositeReplicateEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {4462, "OpSpecConstantCompositeReplicateEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {4463, "OpCompositeConstructReplicateEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {4472, "OpTypeRayQueryKHR", "", 2, kHasResult},
  {4473, "OpRayQueryInitializeKHR", "iiiiiiii", 9, 0},
  {4474, "OpRayQueryTerminateKHR", "i", 2, 0},
  {4475, "OpRayQueryGenerateIntersectionKHR", "ii", 3, 0},
  {4476, "OpRayQueryConfirmIntersectionKHR", "i", 2, 0},
  {4477, "OpRayQueryProceedKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {4479, "OpRayQueryGetIntersectionTypeKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {4480, "OpImageSampleWeightedQCOM", "iii", 6, kHasType | kHasResult | kPlainValue},
  {4481, "OpImageBoxFilterQCOM", "iii", 6, kHasType | kHasResult | kPlainValue},
  {4482, "OpImageBlockMatchSSDQCOM", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {4483, "OpImageBlockMatchSADQCOM", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {4497, "OpBitCastArrayQCOM", "i", 4, kHasType | kHasResult | kPlainValue},
  {4500, "OpImageBlockMatchWindowSSDQCOM", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {4501, "OpImageBlockMatchWindowSADQCOM", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {4502, "OpImageBlockMatchGatherSSDQCOM", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {4503, "OpImageBlockMatchGatherSADQCOM", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {4540, "OpCompositeConstructCoopMatQCOM", "i", 4, kHasType | kHasResult | kConvergent},
  {4541, "OpCompositeExtractCoopMatQCOM", "i", 4, kHasType | kHasResult | kConvergent},
  {4542, "OpExtractSubArrayQCOM", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5000, "OpGroupIAddNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5001, "OpGroupFAddNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5002, "OpGroupFMinNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5003, "OpGroupUMinNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5004, "OpGroupSMinNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5005, "OpGroupFMaxNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5006, "OpGroupUMaxNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5007, "OpGroupSMaxNonUniformAMD", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5011, "OpFragmentMaskFetchAMD", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5012, "OpFragmentFetchAMD", "iii", 6, kHasType | kHasResult | kPlainValue},
  {5056, "OpReadClockKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {5074, "OpAllocateNodePayloadsAMDX", "iii", 6, kHasType | kHasResult | kConvergent},
  {5075, "OpEnqueueNodePayloadsAMDX", "i", 2, kConvergent},
  {5076, "OpTypeNodePayloadArrayAMDX", "i", 3, kHasResult},
  {5078, "OpFinishWritingNodePayloadAMDX", "i", 4, kHasType | kHasResult | kConvergent},
  {5090, "OpNodePayloadArrayLengthAMDX", "i", 4, kHasType | kHasResult | kPlainValue},
  {5101, "OpIsNodePayloadValidAMDX", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5103, "OpConstantStringAMDX", "s", 3, kHasResult},
  {5104, "OpSpecConstantStringAMDX", "s", 3, kHasResult},
  {5110, "OpGroupNonUniformQuadAllKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {5111, "OpGroupNonUniformQuadAnyKHR", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {5115, "OpTypeBufferEXT", "l", 3, kHasResult},
  {5119, "OpBufferPointerEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5121, "OpAbortKHR", "ii", 3, 0},
  {5126, "OpUntypedImageTexelPointerEXT", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {5127, "OpMemberDecorateIdEXT", "ild", 4, 0},
  {5129, "OpConstantSizeOfEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5147, "OpConstantDataKHR", "*l", 3, kHasType | kHasResult | kPlainValue},
  {5148, "OpSpecConstantDataKHR", "*l", 3, kHasType | kHasResult | kPlainValue},
  {5158, "OpPoisonKHR", "", 3, kHasType | kHasResult | kPlainValue},
  {5159, "OpFreezeKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {5249, "OpHitObjectRecordHitMotionNV", "iiiiiiiiiiiiii", 15, 0},
  {5250, "OpHitObjectRecordHitWithIndexMotionNV", "iiiiiiiiiiiii", 14, 0},
  {5251, "OpHitObjectRecordMissMotionNV", "iiiiiii", 8, 0},
  {5252, "OpHitObjectGetWorldToObjectNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5253, "OpHitObjectGetObjectToWorldNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5254, "OpHitObjectGetObjectRayDirectionNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5255, "OpHitObjectGetObjectRayOriginNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5256, "OpHitObjectTraceRayMotionNV", "iiiiiiiiiiiii", 14, 0},
  {5257, "OpHitObjectGetShaderRecordBufferHandleNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5258, "OpHitObjectGetShaderBindingTableRecordIndexNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5259, "OpHitObjectRecordEmptyNV", "i", 2, 0},
  {5260, "OpHitObjectTraceRayNV", "iiiiiiiiiiii", 13, 0},
  {5261, "OpHitObjectRecordHitNV", "iiiiiiiiiiiii", 14, 0},
  {5262, "OpHitObjectRecordHitWithIndexNV", "iiiiiiiiiiii", 13, 0},
  {5263, "OpHitObjectRecordMissNV", "iiiiii", 7, 0},
  {5264, "OpHitObjectExecuteShaderNV", "ii", 3, 0},
  {5265, "OpHitObjectGetCurrentTimeNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5266, "OpHitObjectGetAttributesNV", "ii", 3, 0},
  {5267, "OpHitObjectGetHitKindNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5268, "OpHitObjectGetPrimitiveIndexNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5269, "OpHitObjectGetGeometryIndexNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5270, "OpHitObjectGetInstanceIdNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5271, "OpHitObjectGetInstanceCustomIndexNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5272, "OpHitObjectGetWorldRayDirectionNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5273, "OpHitObjectGetWorldRayOriginNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5274, "OpHitObjectGetRayTMaxNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5275, "OpHitObjectGetRayTMinNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5276, "OpHitObjectIsEmptyNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5277, "OpHitObjectIsHitNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5278, "OpHitObjectIsMissNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5279, "OpReorderThreadWithHitObjectNV", "iii", 2, kConvergent},
  {5280, "OpReorderThreadWithHintNV", "ii", 3, kConvergent},
  {5281, "OpTypeHitObjectNV", "", 2, kHasResult},
  {5283, "OpImageSampleFootprintNV", "iiiiB", 7, kHasType | kHasResult | kConvergent},
  {5288, "OpTypeVectorIdEXT", "ii", 4, kHasResult},
  {5289, "OpCooperativeVectorMatrixMulNV", "iiiiiiiiiil", 12, kHasType | kHasResult | kPlainValue},
  {5290, "OpCooperativeVectorOuterProductAccumulateNV", "iiiiiii", 7, 0},
  {5291, "OpCooperativeVectorReduceSumAccumulateNV", "iii", 4, 0},
  {5292, "OpCooperativeVectorMatrixMulAddNV", "iiiiiiiiiiiiil", 15, kHasType | kHasResult | kPlainValue},
  {5293, "OpCooperativeMatrixConvertNV", "i", 4, kHasType | kHasResult | kConvergent},
  {5294, "OpEmitMeshTasksEXT", "iiii", 4, kConvergent},
  {5295, "OpSetMeshOutputsEXT", "ii", 3, kConvergent},
  {5296, "OpGroupNonUniformPartitionEXT", "i", 4, kHasType | kHasResult | kConvergent | kSubgroup},
  {5299, "OpWritePackedPrimitiveIndices4x8NV", "ii", 3, 0},
  {5300, "OpFetchMicroTriangleVertexPositionNV", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {5301, "OpFetchMicroTriangleVertexBarycentricNV", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {5302, "OpCooperativeVectorLoadNV", "iiA", 5, kHasType | kHasResult | kPlainValue},
  {5303, "OpCooperativeVectorStoreNV", "iiiA", 4, 0},
  {5304, "OpHitObjectRecordFromQueryEXT", "iiii", 5, 0},
  {5305, "OpHitObjectRecordMissEXT", "iiiiiii", 8, 0},
  {5306, "OpHitObjectRecordMissMotionEXT", "iiiiiiii", 9, 0},
  {5307, "OpHitObjectGetIntersectionTriangleVertexPositionsEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5308, "OpHitObjectGetRayFlagsEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5309, "OpHitObjectSetShaderBindingTableRecordIndexEXT", "ii", 3, 0},
  {5310, "OpHitObjectReorderExecuteShaderEXT", "iiii", 3, kConvergent},
  {5311, "OpHitObjectTraceReorderExecuteEXT", "iiiiiiiiiiiiii", 13, kConvergent},
  {5312, "OpHitObjectTraceMotionReorderExecuteEXT", "iiiiiiiiiiiiiii", 14, kConvergent},
  {5313, "OpTypeHitObjectEXT", "", 2, kHasResult},
  {5314, "OpReorderThreadWithHintEXT", "ii", 3, kConvergent},
  {5315, "OpReorderThreadWithHitObjectEXT", "iii", 2, kConvergent},
  {5316, "OpHitObjectTraceRayEXT", "iiiiiiiiiiii", 13, 0},
  {5317, "OpHitObjectTraceRayMotionEXT", "iiiiiiiiiiiii", 14, 0},
  {5318, "OpHitObjectRecordEmptyEXT", "i", 2, 0},
  {5319, "OpHitObjectExecuteShaderEXT", "ii", 3, 0},
  {5320, "OpHitObjectGetCurrentTimeEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5321, "OpHitObjectGetAttributesEXT", "ii", 3, 0},
  {5322, "OpHitObjectGetHitKindEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5323, "OpHitObjectGetPrimitiveIndexEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5324, "OpHitObjectGetGeometryIndexEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5325, "OpHitObjectGetInstanceIdEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5326, "OpHitObjectGetInstanceCustomIndexEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5327, "OpHitObjectGetObjectRayOriginEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5328, "OpHitObjectGetObjectRayDirectionEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5329, "OpHitObjectGetWorldRayDirectionEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5330, "OpHitObjectGetWorldRayOriginEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5331, "OpHitObjectGetObjectToWorldEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5332, "OpHitObjectGetWorldToObjectEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5333, "OpHitObjectGetRayTMaxEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5334, "OpReportIntersectionKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5335, "OpIgnoreIntersectionNV", "", 1, 0},
  {5336, "OpTerminateRayNV", "", 1, 0},
  {5337, "OpTraceNV", "iiiiiiiiiii", 12, 0},
  {5338, "OpTraceMotionNV", "iiiiiiiiiiii", 13, 0},
  {5339, "OpTraceRayMotionNV", "iiiiiiiiiiii", 13, 0},
  {5340, "OpRayQueryGetIntersectionTriangleVertexPositionsKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5341, "OpTypeAccelerationStructureKHR", "", 2, kHasResult},
  {5344, "OpExecuteCallableNV", "ii", 3, 0},
  {5345, "OpRayQueryGetIntersectionClusterIdNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5346, "OpHitObjectGetClusterIdNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5347, "OpHitObjectGetRayTMinEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5348, "OpHitObjectGetShaderBindingTableRecordIndexEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5349, "OpHitObjectGetShaderRecordBufferHandleEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5350, "OpHitObjectIsEmptyEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5351, "OpHitObjectIsHitEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5352, "OpHitObjectIsMissEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {5358, "OpTypeCooperativeMatrixNV", "iiii", 6, kHasResult},
  {5359, "OpCooperativeMatrixLoadNV", "iiiA", 6, kHasType | kHasResult | kConvergent},
  {5360, "OpCooperativeMatrixStoreNV", "iiiiA", 5, kConvergent},
  {5361, "OpCooperativeMatrixMulAddNV", "iii", 6, kHasType | kHasResult | kConvergent},
  {5362, "OpCooperativeMatrixLengthNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5364, "OpBeginInvocationInterlockEXT", "", 1, kConvergent},
  {5365, "OpEndInvocationInterlockEXT", "", 1, kConvergent},
  {5366, "OpCooperativeMatrixReduceNV", "ili", 6, kHasType | kHasResult | kConvergent},
  {5367, "OpCooperativeMatrixLoadTensorNV", "iiiAE", 8, kHasType | kHasResult | kConvergent},
  {5368, "OpCooperativeMatrixStoreTensorNV", "iiiAE", 6, kConvergent},
  {5369, "OpCooperativeMatrixPerElementOpNV", "ii*i", 5, kHasType | kHasResult | kConvergent},
  {5370, "OpTypeTensorLayoutNV", "ii", 4, kHasResult},
  {5371, "OpTypeTensorViewNV", "ii*i", 4, kHasResult},
  {5372, "OpCreateTensorLayoutNV", "", 3, kHasType | kHasResult | kPlainValue},
  {5373, "OpTensorLayoutSetDimensionNV", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {5374, "OpTensorLayoutSetStrideNV", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {5375, "OpTensorLayoutSliceNV", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {5376, "OpTensorLayoutSetClampValueNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5377, "OpCreateTensorViewNV", "", 3, kHasType | kHasResult | kPlainValue},
  {5378, "OpTensorViewSetDimensionNV", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {5379, "OpTensorViewSetStrideNV", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {5380, "OpDemoteToHelperInvocation", "", 1, 0},
  {5381, "OpIsHelperInvocationEXT", "", 3, kHasType | kHasResult | kPlainValue},
  {5382, "OpTensorViewSetClipNV", "iiiii", 8, kHasType | kHasResult | kPlainValue},
  {5384, "OpTensorLayoutSetBlockSizeNV", "i*i", 4, kHasType | kHasResult | kPlainValue},
  {5390, "OpCooperativeMatrixTransposeNV", "i", 4, kHasType | kHasResult | kConvergent},
  {5391, "OpConvertUToImageNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5392, "OpConvertUToSamplerNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5393, "OpConvertImageToUNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5394, "OpConvertSamplerToUNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5395, "OpConvertUToSampledImageNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5396, "OpConvertSampledImageToUNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5397, "OpSamplerImageAddressingModeNV", "l", 2, 0},
  {5398, "OpRawAccessChainNV", "iiiil", 7, kHasType | kHasResult | kPlainValue},
  {5427, "OpRayQueryGetIntersectionSpherePositionNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5428, "OpRayQueryGetIntersectionSphereRadiusNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5429, "OpRayQueryGetIntersectionLSSPositionsNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5430, "OpRayQueryGetIntersectionLSSRadiiNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5431, "OpRayQueryGetIntersectionLSSHitValueNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5432, "OpHitObjectGetSpherePositionNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5433, "OpHitObjectGetSphereRadiusNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5434, "OpHitObjectGetLSSPositionsNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5435, "OpHitObjectGetLSSRadiiNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5436, "OpHitObjectIsSphereHitNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5437, "OpHitObjectIsLSSHitNV", "i", 4, kHasType | kHasResult | kPlainValue},
  {5438, "OpRayQueryIsSphereHitNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5439, "OpRayQueryIsLSSHitNV", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5571, "OpSubgroupShuffleINTEL", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {5572, "OpSubgroupShuffleDownINTEL", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5573, "OpSubgroupShuffleUpINTEL", "iii", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {5574, "OpSubgroupShuffleXorINTEL", "ii", 5, kHasType | kHasResult | kConvergent | kSubgroup},
  {5575, "OpSubgroupBlockReadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5576, "OpSubgroupBlockWriteINTEL", "ii", 3, kConvergent},
  {5577, "OpSubgroupImageBlockReadINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5578, "OpSubgroupImageBlockWriteINTEL", "iii", 4, kConvergent},
  {5580, "OpSubgroupImageMediaBlockReadINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5581, "OpSubgroupImageMediaBlockWriteINTEL", "iiiii", 6, kConvergent},
  {5585, "OpUCountLeadingZerosINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {5586, "OpUCountTrailingZerosINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {5587, "OpAbsISubINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5588, "OpAbsUSubINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5589, "OpIAddSatINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5590, "OpUAddSatINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5591, "OpIAverageINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5592, "OpUAverageINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5593, "OpIAverageRoundedINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5594, "OpUAverageRoundedINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5595, "OpISubSatINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5596, "OpUSubSatINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5597, "OpIMul32x16INTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5598, "OpUMul32x16INTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5600, "OpConstantFunctionPointerINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {5601, "OpFunctionPointerCallINTEL", "*i", 3, kHasType | kHasResult | kConvergent},
  {5609, "OpAsmTargetINTEL", "s", 3, kHasResult},
  {5610, "OpAsmINTEL", "iiss", 7, kHasType | kHasResult | kPlainValue},
  {5611, "OpAsmCallINTEL", "i*i", 4, kHasType | kHasResult | kConvergent},
  {5614, "OpAtomicFMinEXT", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {5615, "OpAtomicFMaxEXT", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {5630, "OpAssumeTrueKHR", "i", 2, 0},
  {5631, "OpExpectKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5632, "OpDecorateString", "id", 3, 0},
  {5633, "OpMemberDecorateString", "ild", 4, 0},
  {5699, "OpVmeImageINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5700, "OpTypeVmeImageINTEL", "i", 3, kHasResult},
  {5701, "OpTypeAvcImePayloadINTEL", "", 2, kHasResult},
  {5702, "OpTypeAvcRefPayloadINTEL", "", 2, kHasResult},
  {5703, "OpTypeAvcSicPayloadINTEL", "", 2, kHasResult},
  {5704, "OpTypeAvcMcePayloadINTEL", "", 2, kHasResult},
  {5705, "OpTypeAvcMceResultINTEL", "", 2, kHasResult},
  {5706, "OpTypeAvcImeResultINTEL", "", 2, kHasResult},
  {5707, "OpTypeAvcImeResultSingleReferenceStreamoutINTEL", "", 2, kHasResult},
  {5708, "OpTypeAvcImeResultDualReferenceStreamoutINTEL", "", 2, kHasResult},
  {5709, "OpTypeAvcImeSingleReferenceStreaminINTEL", "", 2, kHasResult},
  {5710, "OpTypeAvcImeDualReferenceStreaminINTEL", "", 2, kHasResult},
  {5711, "OpTypeAvcRefResultINTEL", "", 2, kHasResult},
  {5712, "OpTypeAvcSicResultINTEL", "", 2, kHasResult},
  {5713, "OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5714, "OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5715, "OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5716, "OpSubgroupAvcMceSetInterShapePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5717, "OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5718, "OpSubgroupAvcMceSetInterDirectionPenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5719, "OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5720, "OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5721, "OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL", "", 3, kHasType | kHasResult | kConvergent},
  {5722, "OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL", "", 3, kHasType | kHasResult | kConvergent},
  {5723, "OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL", "", 3, kHasType | kHasResult | kConvergent},
  {5724, "OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5725, "OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5726, "OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL", "", 3, kHasType | kHasResult | kConvergent},
  {5727, "OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL", "", 3, kHasType | kHasResult | kConvergent},
  {5728, "OpSubgroupAvcMceSetAcOnlyHaarINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5729, "OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5730, "OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5731, "OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5732, "OpSubgroupAvcMceConvertToImePayloadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5733, "OpSubgroupAvcMceConvertToImeResultINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5734, "OpSubgroupAvcMceConvertToRefPayloadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5735, "OpSubgroupAvcMceConvertToRefResultINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5736, "OpSubgroupAvcMceConvertToSicPayloadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5737, "OpSubgroupAvcMceConvertToSicResultINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5738, "OpSubgroupAvcMceGetMotionVectorsINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5739, "OpSubgroupAvcMceGetInterDistortionsINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5740, "OpSubgroupAvcMceGetBestInterDistortionsINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5741, "OpSubgroupAvcMceGetInterMajorShapeINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5742, "OpSubgroupAvcMceGetInterMinorShapeINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5743, "OpSubgroupAvcMceGetInterDirectionsINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5744, "OpSubgroupAvcMceGetInterMotionVectorCountINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5745, "OpSubgroupAvcMceGetInterReferenceIdsINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5746, "OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5747, "OpSubgroupAvcImeInitializeINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5748, "OpSubgroupAvcImeSetSingleReferenceINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5749, "OpSubgroupAvcImeSetDualReferenceINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5750, "OpSubgroupAvcImeRefWindowSizeINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5751, "OpSubgroupAvcImeAdjustRefOffsetINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5752, "OpSubgroupAvcImeConvertToMcePayloadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5753, "OpSubgroupAvcImeSetMaxMotionVectorCountINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5754, "OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5755, "OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5756, "OpSubgroupAvcImeSetWeightedSadINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5757, "OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5758, "OpSubgroupAvcImeEvaluateWithDualReferenceINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5759, "OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5760, "OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL", "iiiii", 8, kHasType | kHasResult | kConvergent},
  {5761, "OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5762, "OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5763, "OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5764, "OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL", "iiiii", 8, kHasType | kHasResult | kConvergent},
  {5765, "OpSubgroupAvcImeConvertToMceResultINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5766, "OpSubgroupAvcImeGetSingleReferenceStreaminINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5767, "OpSubgroupAvcImeGetDualReferenceStreaminINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5768, "OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5769, "OpSubgroupAvcImeStripDualReferenceStreamoutINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5770, "OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5771, "OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5772, "OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5773, "OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5774, "OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5775, "OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5776, "OpSubgroupAvcImeGetBorderReachedINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5777, "OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5778, "OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5779, "OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5780, "OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5781, "OpSubgroupAvcFmeInitializeINTEL", "iiiiiii", 10, kHasType | kHasResult | kConvergent},
  {5782, "OpSubgroupAvcBmeInitializeINTEL", "iiiiiiii", 11, kHasType | kHasResult | kConvergent},
  {5783, "OpSubgroupAvcRefConvertToMcePayloadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5784, "OpSubgroupAvcRefSetBidirectionalMixDisableINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5785, "OpSubgroupAvcRefSetBilinearFilterEnableINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5786, "OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5787, "OpSubgroupAvcRefEvaluateWithDualReferenceINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5788, "OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5789, "OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5790, "OpSubgroupAvcRefConvertToMceResultINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5791, "OpSubgroupAvcSicInitializeINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5792, "OpSubgroupAvcSicConfigureSkcINTEL", "iiiiii", 9, kHasType | kHasResult | kConvergent},
  {5793, "OpSubgroupAvcSicConfigureIpeLumaINTEL", "iiiiiiii", 11, kHasType | kHasResult | kConvergent},
  {5794, "OpSubgroupAvcSicConfigureIpeLumaChromaINTEL", "iiiiiiiiiii", 14, kHasType | kHasResult | kConvergent},
  {5795, "OpSubgroupAvcSicGetMotionVectorMaskINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5796, "OpSubgroupAvcSicConvertToMcePayloadINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5797, "OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5798, "OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5799, "OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5800, "OpSubgroupAvcSicSetBilinearFilterEnableINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5801, "OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5802, "OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5803, "OpSubgroupAvcSicEvaluateIpeINTEL", "ii", 5, kHasType | kHasResult | kConvergent},
  {5804, "OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5805, "OpSubgroupAvcSicEvaluateWithDualReferenceINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5806, "OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL", "iii", 6, kHasType | kHasResult | kConvergent},
  {5807, "OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL", "iiii", 7, kHasType | kHasResult | kConvergent},
  {5808, "OpSubgroupAvcSicConvertToMceResultINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5809, "OpSubgroupAvcSicGetIpeLumaShapeINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5810, "OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5811, "OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5812, "OpSubgroupAvcSicGetPackedIpeLumaModesINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5813, "OpSubgroupAvcSicGetIpeChromaModeINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5814, "OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5815, "OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5816, "OpSubgroupAvcSicGetInterRawSadsINTEL", "i", 4, kHasType | kHasResult | kConvergent},
  {5818, "OpVariableLengthArrayINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {5819, "OpSaveMemoryINTEL", "", 3, kHasType | kHasResult | kPlainValue},
  {5820, "OpRestoreMemoryINTEL", "i", 2, 0},
  {5840, "OpArbitraryFloatSinCosPiALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5841, "OpArbitraryFloatCastALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5842, "OpArbitraryFloatCastFromIntALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5843, "OpArbitraryFloatCastToIntALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5846, "OpArbitraryFloatAddALTERA", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5847, "OpArbitraryFloatSubALTERA", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5848, "OpArbitraryFloatMulALTERA", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5849, "OpArbitraryFloatDivALTERA", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5850, "OpArbitraryFloatGTALTERA", "ilil", 7, kHasType | kHasResult | kPlainValue},
  {5851, "OpArbitraryFloatGEALTERA", "ilil", 7, kHasType | kHasResult | kPlainValue},
  {5852, "OpArbitraryFloatLTALTERA", "ilil", 7, kHasType | kHasResult | kPlainValue},
  {5853, "OpArbitraryFloatLEALTERA", "ilil", 7, kHasType | kHasResult | kPlainValue},
  {5854, "OpArbitraryFloatEQALTERA", "ilil", 7, kHasType | kHasResult | kPlainValue},
  {5855, "OpArbitraryFloatRecipALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5856, "OpArbitraryFloatRSqrtALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5857, "OpArbitraryFloatCbrtALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5858, "OpArbitraryFloatHypotALTERA", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5859, "OpArbitraryFloatSqrtALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5860, "OpArbitraryFloatLogINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5861, "OpArbitraryFloatLog2INTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5862, "OpArbitraryFloatLog10INTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5863, "OpArbitraryFloatLog1pINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5864, "OpArbitraryFloatExpINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5865, "OpArbitraryFloatExp2INTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5866, "OpArbitraryFloatExp10INTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5867, "OpArbitraryFloatExpm1INTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5868, "OpArbitraryFloatSinINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5869, "OpArbitraryFloatCosINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5870, "OpArbitraryFloatSinCosINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5871, "OpArbitraryFloatSinPiINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5872, "OpArbitraryFloatCosPiINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5873, "OpArbitraryFloatASinINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5874, "OpArbitraryFloatASinPiINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5875, "OpArbitraryFloatACosINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5876, "OpArbitraryFloatACosPiINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5877, "OpArbitraryFloatATanINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5878, "OpArbitraryFloatATanPiINTEL", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5879, "OpArbitraryFloatATan2INTEL", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5880, "OpArbitraryFloatPowINTEL", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5881, "OpArbitraryFloatPowRINTEL", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5882, "OpArbitraryFloatPowNINTEL", "ililllll", 11, kHasType | kHasResult | kPlainValue},
  {5887, "OpLoopControlINTEL", "*l", 1, 0},
  {5911, "OpAliasDomainDeclINTEL", "i", 2, kHasResult},
  {5912, "OpAliasScopeDeclINTEL", "ii", 3, kHasResult},
  {5913, "OpAliasScopeListDeclINTEL", "*i", 2, kHasResult},
  {5923, "OpFixedSqrtALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5924, "OpFixedRecipALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5925, "OpFixedRsqrtALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5926, "OpFixedSinALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5927, "OpFixedCosALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5928, "OpFixedSinCosALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5929, "OpFixedSinPiALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5930, "OpFixedCosPiALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5931, "OpFixedSinCosPiALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5932, "OpFixedLogALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5933, "OpFixedExpALTERA", "illlll", 9, kHasType | kHasResult | kPlainValue},
  {5934, "OpPtrCastToCrossWorkgroupALTERA", "i", 4, kHasType | kHasResult | kPlainValue},
  {5938, "OpCrossWorkgroupCastToPtrALTERA", "i", 4, kHasType | kHasResult | kPlainValue},
  {5946, "OpReadPipeBlockingALTERA", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5947, "OpWritePipeBlockingALTERA", "ii", 5, kHasType | kHasResult | kPlainValue},
  {5949, "OpFPGARegALTERA", "i", 4, kHasType | kHasResult | kPlainValue},
  {6016, "OpRayQueryGetRayTMinKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {6017, "OpRayQueryGetRayFlagsKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {6018, "OpRayQueryGetIntersectionTKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6019, "OpRayQueryGetIntersectionInstanceCustomIndexKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6020, "OpRayQueryGetIntersectionInstanceIdKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6021, "OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6022, "OpRayQueryGetIntersectionGeometryIndexKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6023, "OpRayQueryGetIntersectionPrimitiveIndexKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6024, "OpRayQueryGetIntersectionBarycentricsKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6025, "OpRayQueryGetIntersectionFrontFaceKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6026, "OpRayQueryGetIntersectionCandidateAABBOpaqueKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {6027, "OpRayQueryGetIntersectionObjectRayDirectionKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6028, "OpRayQueryGetIntersectionObjectRayOriginKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6029, "OpRayQueryGetWorldRayDirectionKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {6030, "OpRayQueryGetWorldRayOriginKHR", "i", 4, kHasType | kHasResult | kPlainValue},
  {6031, "OpRayQueryGetIntersectionObjectToWorldKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6032, "OpRayQueryGetIntersectionWorldToObjectKHR", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6035, "OpAtomicFAddEXT", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {6086, "OpTypeBufferSurfaceINTEL", "l", 3, kHasResult},
  {6090, "OpTypeStructContinuedINTEL", "*i", 1, 0},
  {6091, "OpConstantCompositeContinuedINTEL", "*i", 1, 0},
  {6092, "OpSpecConstantCompositeContinuedINTEL", "*i", 1, 0},
  {6096, "OpCompositeConstructContinuedINTEL", "*i", 3, kHasType | kHasResult | kPlainValue},
  {6116, "OpConvertFToBF16INTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {6117, "OpConvertBF16ToFINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {6142, "OpControlBarrierArriveINTEL", "iii", 4, kConvergent},
  {6143, "OpControlBarrierWaitINTEL", "iii", 4, kConvergent},
  {6145, "OpArithmeticFenceEXT", "i", 4, kHasType | kHasResult | kPlainValue},
  {6163, "OpTaskSequenceCreateALTERA", "illll", 8, kHasType | kHasResult | kPlainValue},
  {6164, "OpTaskSequenceAsyncALTERA", "i*i", 2, 0},
  {6165, "OpTaskSequenceGetALTERA", "i", 4, kHasType | kHasResult | kPlainValue},
  {6166, "OpTaskSequenceReleaseALTERA", "i", 2, 0},
  {6199, "OpTypeTaskSequenceALTERA", "", 2, kHasResult},
  {6221, "OpSubgroupBlockPrefetchINTEL", "iiA", 3, kConvergent},
  {6231, "OpSubgroup2DBlockLoadINTEL", "iiiiiiiiii", 11, kConvergent},
  {6232, "OpSubgroup2DBlockLoadTransformINTEL", "iiiiiiiiii", 11, kConvergent},
  {6233, "OpSubgroup2DBlockLoadTransposeINTEL", "iiiiiiiiii", 11, kConvergent},
  {6234, "OpSubgroup2DBlockPrefetchINTEL", "iiiiiiiii", 10, kConvergent},
  {6235, "OpSubgroup2DBlockStoreINTEL", "iiiiiiiiii", 11, kConvergent},
  {6237, "OpSubgroupMatrixMultiplyAccumulateINTEL", "iiiil", 7, kHasType | kHasResult | kConvergent},
  {6242, "OpBitwiseFunctionINTEL", "iiii", 7, kHasType | kHasResult | kPlainValue},
  {6244, "OpUntypedVariableLengthArrayINTEL", "ii", 5, kHasType | kHasResult | kPlainValue},
  {6248, "OpConditionalExtensionINTEL", "is", 3, 0},
  {6249, "OpConditionalEntryPointINTEL", "ilis*i", 5, 0},
  {6250, "OpConditionalCapabilityINTEL", "il", 3, 0},
  {6251, "OpSpecConstantTargetINTEL", "l*l", 4, kHasType | kHasResult | kPlainValue},
  {6252, "OpSpecConstantArchitectureINTEL", "llll", 7, kHasType | kHasResult | kPlainValue},
  {6253, "OpSpecConstantCapabilitiesINTEL", "*l", 3, kHasType | kHasResult | kPlainValue},
  {6254, "OpConditionalCopyObjectINTEL", "*i", 3, kHasType | kHasResult | kPlainValue},
  {6401, "OpGroupIMulKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6402, "OpGroupFMulKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6403, "OpGroupBitwiseAndKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6404, "OpGroupBitwiseOrKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6405, "OpGroupBitwiseXorKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6406, "OpGroupLogicalAndKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6407, "OpGroupLogicalOrKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6408, "OpGroupLogicalXorKHR", "ili", 6, kHasType | kHasResult | kConvergent | kSubgroup},
  {6426, "OpRoundFToTF32INTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {6428, "OpMaskedGatherINTEL", "ilii", 7, kHasType | kHasResult | kPlainValue},
  {6429, "OpMaskedScatterINTEL", "iili", 5, 0},
  {6529, "OpConvertHandleToImageINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {6530, "OpConvertHandleToSamplerINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {6531, "OpConvertHandleToSampledImageINTEL", "i", 4, kHasType | kHasResult | kPlainValue},
  {6916, "OpFDot2MixAcc32VALVE", "iii", 6, kHasType | kHasResult | kPlainValue},
  {6917, "OpFDot2MixAcc16VALVE", "iii", 6, kHasType | kHasResult | kPlainValue},
  {6918, "OpFDot4MixAcc32VALVE", "iii", 6, kHasType | kHasResult | kPlainValue},
};

constexpr EnumerantRow kDecorationRows[] = {
  {0, ""}, {1, "l"}, {2, ""}, {3, ""}, {4, ""}, {5, ""}, {6, "l"}, {7, "l"}, {8, ""}, {9, ""}, {10, ""},
  {11, "l"}, {13, ""}, {14, ""}, {15, ""}, {16, ""}, {17, ""}, {18, ""}, {19, ""}, {20, ""}, {21, ""},
  {22, ""}, {23, ""}, {24, ""}, {25, ""}, {26, ""}, {27, "i"}, {28, ""}, {29, "l"}, {30, "l"}, {31, "l"},
  {32, "l"}, {33, "l"}, {34, "l"}, {35, "l"}, {36, "l"}, {37, "l"}, {38, "l"}, {39, "l"}, {40, "l"},
  {41, "sl"}, {42, ""}, {43, "l"}, {44, "l"}, {45, "l"}, {46, "i"}, {47, "i"}, {4216, ""}, {4469, ""},
  {4470, ""}, {4487, ""}, {4488, ""}, {4499, ""}, {4999, ""}, {5019, "i"}, {5020, "i"}, {5078, ""},
  {5091, "i"}, {5098, "i"}, {5099, ""}, {5100, "i"}, {5105, ""}, {5124, "i"}, {5125, "i"}, {5145, ""},
  {5248, ""}, {5250, ""}, {5252, ""}, {5256, "l"}, {5271, ""}, {5272, ""}, {5273, ""}, {5285, ""}, {5300, ""},
  {5355, ""}, {5356, ""}, {5358, "l"}, {5386, ""}, {5389, ""}, {5397, "l"}, {5398, ""}, {5399, ""},
  {5400, ""}, {5401, ""}, {5599, "l"}, {5602, ""}, {5607, "s"}, {5608, ""}, {5624, ""}, {5625, "l"},
  {5626, ""}, {5627, ""}, {5628, "l"}, {5634, "i"}, {5635, "s"}, {5636, "s"}, {5822, "ll"}, {5823, "ll"},
  {5825, ""}, {5826, "s"}, {5827, "l"}, {5828, "l"}, {5829, "l"}, {5830, ""}, {5831, ""}, {5832, "l"},
  {5833, ""}, {5834, "ss"}, {5835, "*l"}, {5836, "l"}, {5883, "l"}, {5884, "l"}, {5885, ""}, {5899, ""},
  {5900, "l"}, {5901, ""}, {5902, "l"}, {5905, ""}, {5907, ""}, {5909, "ll"}, {5914, "i"}, {5915, "i"},
  {5917, "l"}, {5918, "l"}, {5919, "l"}, {5921, "l"}, {5944, "l"}, {6080, "ll"}, {6085, ""}, {6087, ""},
  {6140, ""}, {6151, ""}, {6170, "l"}, {6172, "l"}, {6173, "lll"}, {6175, ""}, {6176, ""}, {6177, "l"},
  {6178, "l"}, {6179, "l"}, {6180, "l"}, {6181, "l"}, {6182, "l"}, {6183, ""}, {6188, "ls"}, {6190, "l"},
  {6191, "l"}, {6247, "i"}, {6442, "ll"}, {6443, "ll"},
};

constexpr EnumerantRow kExecutionModeRows[] = {
  {0, "l"}, {1, ""}, {2, ""}, {3, ""}, {4, ""}, {5, ""}, {6, ""}, {7, ""}, {8, ""}, {9, ""}, {10, ""},
  {11, ""}, {12, ""}, {14, ""}, {15, ""}, {16, ""}, {17, "lll"}, {18, "lll"}, {19, ""}, {20, ""}, {21, ""},
  {22, ""}, {23, ""}, {24, ""}, {25, ""}, {26, "l"}, {27, ""}, {28, ""}, {29, ""}, {30, "l"}, {31, ""},
  {33, ""}, {34, ""}, {35, "l"}, {36, "l"}, {37, "i"}, {38, "iii"}, {39, "iii"}, {4169, ""}, {4170, ""},
  {4171, ""}, {4421, ""}, {4446, ""}, {4459, "l"}, {4460, "l"}, {4461, "l"}, {4462, "l"}, {4463, "l"},
  {4489, ""}, {4490, "lll"}, {5017, ""}, {5027, ""}, {5069, ""}, {5070, "i"}, {5071, "i"}, {5072, "iii"},
  {5073, "i"}, {5077, "iii"}, {5079, ""}, {5080, ""}, {5081, ""}, {5082, ""}, {5083, ""}, {5084, ""},
  {5088, ""}, {5089, ""}, {5102, "ii"}, {5157, ""}, {5269, ""}, {5270, "l"}, {5289, ""}, {5290, ""},
  {5298, ""}, {5366, ""}, {5367, ""}, {5368, ""}, {5369, ""}, {5370, ""}, {5371, ""}, {5427, ""}, {5618, "l"},
  {5620, "l"}, {5621, "l"}, {5622, "l"}, {5623, "l"}, {5893, "lll"}, {5894, "l"}, {5895, ""}, {5896, "l"},
  {5903, "l"}, {6023, ""}, {6028, "ii"}, {6154, "l"}, {6160, "l"}, {6417, "l"}, {6461, "l"}, {6462, "i"},
  {6463, "l"},
};

constexpr const char* kMaskRows[][32] = {
  {  // A: MemoryAccess
  "", "l", "", "i", "i", "", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "i", "i", "?", "?", "?", "?",
  "?", "?", "?", "?", "?", "?", "?", "?", "?", "?",
  },
  {  // B: ImageOperands
  "i", "i", "ii", "i", "i", "i", "i", "i", "i", "i", "", "", "", "", "", "?", "i", "?", "?", "?", "?", "?",
  "?", "?", "?", "?", "?", "?", "?", "?", "?", "?",
  },
  {  // C: LoopControl
  "", "", "", "l", "l", "l", "l", "l", "l", "?", "?", "?", "?", "?", "?", "?", "l", "l", "l", "l", "l", "l",
  "l", "", "l", "l", "?", "?", "?", "?", "?", "?",
  },
  {  // D: TensorOperands
  "", "i", "i", "i", "", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?",
  "?", "?", "?", "?", "?", "?", "?", "?", "?", "?",
  },
  {  // E: TensorAddressingOperands
  "i", "i", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?",
  "?", "?", "?", "?", "?", "?", "?", "?", "?", "?", "?",
  },
};

constexpr ExtendedInfo kArmMotionengine100[] = {
  {"iliiiiiiiii", 0},  // 0 MIN_SAD
  {"iliiiiiiiii", 0},  // 1 MIN_SAD_COST
  {"iliiiiiiii", 0},  // 2 RAW_SAD
};

constexpr ExtendedInfo kDebuginfo[] = {
  {"il", 0},  // 0 DebugInfoNone
  {"ilill", 0},  // 1 DebugCompilationUnit
  {"iliil", 0},  // 2 DebugTypeBasic
  {"ilill", 0},  // 3 DebugTypePointer
  {"ilil", 0},  // 4 DebugTypeQualifier
  {"ili*i", 0},  // 5 DebugTypeArray
  {"ilil", 0},  // 6 DebugTypeVector
  {"iliiilli", 0},  // 7 DebugTypedef
  {"ili*i", 0},  // 8 DebugTypeFunction
  {"iliiilliil*ii", 0},  // 9 DebugTypeEnum
  {"ilililliil*i", 0},  // 10 DebugTypeComposite
  {"iliiilliiili", 0},  // 11 DebugTypeMember
  {"iliiiil", 0},  // 12 DebugTypeInheritance
  {"ilii", 0},  // 13 DebugTypePtrToMember
  {"ili*i", 0},  // 14 DebugTypeTemplate
  {"iliiiill", 0},  // 15 DebugTypeTemplateParameter
  {"iliiill", 0},  // 16 DebugTypeTemplateTemplateParameter
  {"iliill*i", 0},  // 17 DebugTypeTemplateParameterPack
  {"iliiilliiili", 0},  // 18 DebugGlobalVariable
  {"iliiilliil", 0},  // 19 DebugFunctionDeclaration
  {"iliiilliillii", 0},  // 20 DebugFunction
  {"ilillii", 0},  // 21 DebugLexicalBlock
  {"ilili", 0},  // 22 DebugLexicalBlockDiscriminator
  {"ilii", 0},  // 23 DebugScope
  {"il", 0},  // 24 DebugNoScope
  {"illii", 0},  // 25 DebugInlinedAt
  {"iliiillil", 0},  // 26 DebugLocalVariable
  {"ilii", 0},  // 27 DebugInlinedVariable
  {"iliii", 0},  // 28 DebugDeclare
  {"ilii*i", 0},  // 29 DebugValue
  {"ill*l", 0},  // 30 DebugOperation
  {"il*i", 0},  // 31 DebugExpression
  {"ililii", 0},  // 32 DebugMacroDef
  {"ilili", 0},  // 33 DebugMacroUndef
};

constexpr ExtendedInfo kGlslStd450[] = {
  {},
  {"ili", 0},  // 1 Round
  {"ili", 0},  // 2 RoundEven
  {"ili", 0},  // 3 Trunc
  {"ili", 0},  // 4 FAbs
  {"ili", 0},  // 5 SAbs
  {"ili", 0},  // 6 FSign
  {"ili", 0},  // 7 SSign
  {"ili", 0},  // 8 Floor
  {"ili", 0},  // 9 Ceil
  {"ili", 0},  // 10 Fract
  {"ili", 0},  // 11 Radians
  {"ili", 0},  // 12 Degrees
  {"ili", 0},  // 13 Sin
  {"ili", 0},  // 14 Cos
  {"ili", 0},  // 15 Tan
  {"ili", 0},  // 16 Asin
  {"ili", 0},  // 17 Acos
  {"ili", 0},  // 18 Atan
  {"ili", 0},  // 19 Sinh
  {"ili", 0},  // 20 Cosh
  {"ili", 0},  // 21 Tanh
  {"ili", 0},  // 22 Asinh
  {"ili", 0},  // 23 Acosh
  {"ili", 0},  // 24 Atanh
  {"ilii", 0},  // 25 Atan2
  {"ilii", 0},  // 26 Pow
  {"ili", 0},  // 27 Exp
  {"ili", 0},  // 28 Log
  {"ili", 0},  // 29 Exp2
  {"ili", 0},  // 30 Log2
  {"ili", 0},  // 31 Sqrt
  {"ili", 0},  // 32 InverseSqrt
  {"ili", 0},  // 33 Determinant
  {"ili", 0},  // 34 MatrixInverse
  {"ilii", 0},  // 35 Modf
  {"ili", 0},  // 36 ModfStruct
  {"ilii", 0},  // 37 FMin
  {"ilii", 0},  // 38 UMin
  {"ilii", 0},  // 39 SMin
  {"ilii", 0},  // 40 FMax
  {"ilii", 0},  // 41 UMax
  {"ilii", 0},  // 42 SMax
  {"iliii", 0},  // 43 FClamp
  {"iliii", 0},  // 44 UClamp
  {"iliii", 0},  // 45 SClamp
  {"iliii", 0},  // 46 FMix
  {"iliii", 0},  // 47 IMix
  {"ilii", 0},  // 48 Step
  {"iliii", 0},  // 49 SmoothStep
  {"iliii", 0},  // 50 Fma
  {"ilii", 0},  // 51 Frexp
  {"ili", 0},  // 52 FrexpStruct
  {"ilii", 0},  // 53 Ldexp
  {"ili", 0},  // 54 PackSnorm4x8
  {"ili", 0},  // 55 PackUnorm4x8
  {"ili", 0},  // 56 PackSnorm2x16
  {"ili", 0},  // 57 PackUnorm2x16
  {"ili", 0},  // 58 PackHalf2x16
  {"ili", 0},  // 59 PackDouble2x32
  {"ili", 0},  // 60 UnpackSnorm2x16
  {"ili", 0},  // 61 UnpackUnorm2x16
  {"ili", 0},  // 62 UnpackHalf2x16
  {"ili", 0},  // 63 UnpackSnorm4x8
  {"ili", 0},  // 64 UnpackUnorm4x8
  {"ili", 0},  // 65 UnpackDouble2x32
  {"ili", 0},  // 66 Length
  {"ilii", 0},  // 67 Distance
  {"ilii", 0},  // 68 Cross
  {"ili", 0},  // 69 Normalize
  {"iliii", 0},  // 70 FaceForward
  {"ilii", 0},  // 71 Reflect
  {"iliii", 0},  // 72 Refract
  {"ili", 0},  // 73 FindILsb
  {"ili", 0},  // 74 FindSMsb
  {"ili", 0},  // 75 FindUMsb
  {"ili", 0},  // 76 InterpolateAtCentroid
  {"ilii", kConvergent},  // 77 InterpolateAtSample
  {"ilii", kConvergent},  // 78 InterpolateAtOffset
  {"ilii", 0},  // 79 NMin
  {"ilii", 0},  // 80 NMax
  {"iliii", 0},  // 81 NClamp
};

constexpr ExtendedInfo kOpenclDebuginfo100[] = {
  {"il", 0},  // 0 DebugInfoNone
  {"illlil", 0},  // 1 DebugCompilationUnit
  {"iliil", 0},  // 2 DebugTypeBasic
  {"ilill", 0},  // 3 DebugTypePointer
  {"ilil", 0},  // 4 DebugTypeQualifier
  {"ili*i", 0},  // 5 DebugTypeArray
  {"ilil", 0},  // 6 DebugTypeVector
  {"iliiilli", 0},  // 7 DebugTypedef
  {"illi*i", 0},  // 8 DebugTypeFunction
  {"iliiilliil*ii", 0},  // 9 DebugTypeEnum
  {"ilililliiil*i", 0},  // 10 DebugTypeComposite
  {"iliiilliiili", 0},  // 11 DebugTypeMember
  {"iliiiil", 0},  // 12 DebugTypeInheritance
  {"ilii", 0},  // 13 DebugTypePtrToMember
  {"ili*i", 0},  // 14 DebugTypeTemplate
  {"iliiiill", 0},  // 15 DebugTypeTemplateParameter
  {"iliiill", 0},  // 16 DebugTypeTemplateTemplateParameter
  {"iliill*i", 0},  // 17 DebugTypeTemplateParameterPack
  {"iliiilliiili", 0},  // 18 DebugGlobalVariable
  {"iliiilliil", 0},  // 19 DebugFunctionDeclaration
  {"iliiilliillii", 0},  // 20 DebugFunction
  {"ilillii", 0},  // 21 DebugLexicalBlock
  {"ilili", 0},  // 22 DebugLexicalBlockDiscriminator
  {"ilii", 0},  // 23 DebugScope
  {"il", 0},  // 24 DebugNoScope
  {"illii", 0},  // 25 DebugInlinedAt
  {"iliiillill", 0},  // 26 DebugLocalVariable
  {"ilii", 0},  // 27 DebugInlinedVariable
  {"iliii", 0},  // 28 DebugDeclare
  {"iliii*i", 0},  // 29 DebugValue
  {"ill*l", 0},  // 30 DebugOperation
  {"il*i", 0},  // 31 DebugExpression
  {"ililii", 0},  // 32 DebugMacroDef
  {"ilili", 0},  // 33 DebugMacroUndef
  {"ililiilli", 0},  // 34 DebugImportedEntity
  {"ilii", 0},  // 35 DebugSource
  {"iliiiliiil", 0},  // 36 DebugModuleINTEL
};

constexpr ExtendedInfo kOpenclStd[] = {
  {"ili", 0},  // 0 acos
  {"ili", 0},  // 1 acosh
  {"ili", 0},  // 2 acospi
  {"ili", 0},  // 3 asin
  {"ili", 0},  // 4 asinh
  {"ili", 0},  // 5 asinpi
  {"ili", 0},  // 6 atan
  {"ilii", 0},  // 7 atan2
  {"ili", 0},  // 8 atanh
  {"ili", 0},  // 9 atanpi
  {"ilii", 0},  // 10 atan2pi
  {"ili", 0},  // 11 cbrt
  {"ili", 0},  // 12 ceil
  {"ilii", 0},  // 13 copysign
  {"ili", 0},  // 14 cos
  {"ili", 0},  // 15 cosh
  {"ili", 0},  // 16 cospi
  {"ili", 0},  // 17 erfc
  {"ili", 0},  // 18 erf
  {"ili", 0},  // 19 exp
  {"ili", 0},  // 20 exp2
  {"ili", 0},  // 21 exp10
  {"ili", 0},  // 22 expm1
  {"ili", 0},  // 23 fabs
  {"ilii", 0},  // 24 fdim
  {"ili", 0},  // 25 floor
  {"iliii", 0},  // 26 fma
  {"ilii", 0},  // 27 fmax
  {"ilii", 0},  // 28 fmin
  {"ilii", 0},  // 29 fmod
  {"ilii", 0},  // 30 fract
  {"ilii", 0},  // 31 frexp
  {"ilii", 0},  // 32 hypot
  {"ili", 0},  // 33 ilogb
  {"ilii", 0},  // 34 ldexp
  {"ili", 0},  // 35 lgamma
  {"ilii", 0},  // 36 lgamma_r
  {"ili", 0},  // 37 log
  {"ili", 0},  // 38 log2
  {"ili", 0},  // 39 log10
  {"ili", 0},  // 40 log1p
  {"ili", 0},  // 41 logb
  {"iliii", 0},  // 42 mad
  {"ilii", 0},  // 43 maxmag
  {"ilii", 0},  // 44 minmag
  {"ilii", 0},  // 45 modf
  {"ili", 0},  // 46 nan
  {"ilii", 0},  // 47 nextafter
  {"ilii", 0},  // 48 pow
  {"ilii", 0},  // 49 pown
  {"ilii", 0},  // 50 powr
  {"ilii", 0},  // 51 remainder
  {"iliii", 0},  // 52 remquo
  {"ili", 0},  // 53 rint
  {"ilii", 0},  // 54 rootn
  {"ili", 0},  // 55 round
  {"ili", 0},  // 56 rsqrt
  {"ili", 0},  // 57 sin
  {"ilii", 0},  // 58 sincos
  {"ili", 0},  // 59 sinh
  {"ili", 0},  // 60 sinpi
  {"ili", 0},  // 61 sqrt
  {"ili", 0},  // 62 tan
  {"ili", 0},  // 63 tanh
  {"ili", 0},  // 64 tanpi
  {"ili", 0},  // 65 tgamma
  {"ili", 0},  // 66 trunc
  {"ili", 0},  // 67 half_cos
  {"ilii", 0},  // 68 half_divide
  {"ili", 0},  // 69 half_exp
  {"ili", 0},  // 70 half_exp2
  {"ili", 0},  // 71 half_exp10
  {"ili", 0},  // 72 half_log
  {"ili", 0},  // 73 half_log2
  {"ili", 0},  // 74 half_log10
  {"ilii", 0},  // 75 half_powr
  {"ili", 0},  // 76 half_recip
  {"ili", 0},  // 77 half_rsqrt
  {"ili", 0},  // 78 half_sin
  {"ili", 0},  // 79 half_sqrt
  {"ili", 0},  // 80 half_tan
  {"ili", 0},  // 81 native_cos
  {"ilii", 0},  // 82 native_divide
  {"ili", 0},  // 83 native_exp
  {"ili", 0},  // 84 native_exp2
  {"ili", 0},  // 85 native_exp10
  {"ili", 0},  // 86 native_log
  {"ili", 0},  // 87 native_log2
  {"ili", 0},  // 88 native_log10
  {"ilii", 0},  // 89 native_powr
  {"ili", 0},  // 90 native_recip
  {"ili", 0},  // 91 native_rsqrt
  {"ili", 0},  // 92 native_sin
  {"ili", 0},  // 93 native_sqrt
  {"ili", 0},  // 94 native_tan
  {"iliii", 0},  // 95 fclamp
  {"ili", 0},  // 96 degrees
  {"ilii", 0},  // 97 fmax_common
  {"ilii", 0},  // 98 fmin_common
  {"iliii", 0},  // 99 mix
  {"ili", 0},  // 100 radians
  {"ilii", 0},  // 101 step
  {"iliii", 0},  // 102 smoothstep
  {"ili", 0},  // 103 sign
  {"ilii", 0},  // 104 cross
  {"ilii", 0},  // 105 distance
  {"ili", 0},  // 106 length
  {"ili", 0},  // 107 normalize
  {"ilii", 0},  // 108 fast_distance
  {"ili", 0},  // 109 fast_length
  {"ili", 0},  // 110 fast_normalize
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {"ili", 0},  // 141 s_abs
  {"ilii", 0},  // 142 s_abs_diff
  {"ilii", 0},  // 143 s_add_sat
  {"ilii", 0},  // 144 u_add_sat
  {"ilii", 0},  // 145 s_hadd
  {"ilii", 0},  // 146 u_hadd
  {"ilii", 0},  // 147 s_rhadd
  {"ilii", 0},  // 148 u_rhadd
  {"iliii", 0},  // 149 s_clamp
  {"iliii", 0},  // 150 u_clamp
  {"ili", 0},  // 151 clz
  {"ili", 0},  // 152 ctz
  {"iliii", 0},  // 153 s_mad_hi
  {"iliii", 0},  // 154 u_mad_sat
  {"iliii", 0},  // 155 s_mad_sat
  {"ilii", 0},  // 156 s_max
  {"ilii", 0},  // 157 u_max
  {"ilii", 0},  // 158 s_min
  {"ilii", 0},  // 159 u_min
  {"ilii", 0},  // 160 s_mul_hi
  {"ilii", 0},  // 161 rotate
  {"ilii", 0},  // 162 s_sub_sat
  {"ilii", 0},  // 163 u_sub_sat
  {"ilii", 0},  // 164 u_upsample
  {"ilii", 0},  // 165 s_upsample
  {"ili", 0},  // 166 popcount
  {"iliii", 0},  // 167 s_mad24
  {"iliii", 0},  // 168 u_mad24
  {"ilii", 0},  // 169 s_mul24
  {"ilii", 0},  // 170 u_mul24
  {"iliil", 0},  // 171 vloadn
  {"iliii", 0},  // 172 vstoren
  {"ilii", 0},  // 173 vload_half
  {"iliil", 0},  // 174 vload_halfn
  {"iliii", 0},  // 175 vstore_half
  {"iliiil", 0},  // 176 vstore_half_r
  {"iliii", 0},  // 177 vstore_halfn
  {"iliiil", 0},  // 178 vstore_halfn_r
  {"iliil", 0},  // 179 vloada_halfn
  {"iliii", 0},  // 180 vstorea_halfn
  {"iliiil", 0},  // 181 vstorea_halfn_r
  {"ilii", 0},  // 182 shuffle
  {"iliii", 0},  // 183 shuffle2
  {"ili*i", 0},  // 184 printf
  {"ilii", 0},  // 185 prefetch
  {"iliii", 0},  // 186 bitselect
  {"iliii", 0},  // 187 select
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {},
  {"ili", 0},  // 201 u_abs
  {"ilii", 0},  // 202 u_abs_diff
  {"ilii", 0},  // 203 u_mul_hi
  {"iliii", 0},  // 204 u_mad_hi
};

constexpr ExtendedInfo kSpvAmdGcnShader[] = {
  {},
  {"ili", 0},  // 1 CubeFaceIndexAMD
  {"ili", 0},  // 2 CubeFaceCoordAMD
  {"il", 0},  // 3 TimeAMD
};

constexpr ExtendedInfo kSpvAmdShaderBallot[] = {
  {},
  {"ilii", kConvergent | kSubgroup},  // 1 SwizzleInvocationsAMD
  {"ilii", kConvergent | kSubgroup},  // 2 SwizzleInvocationsMaskedAMD
  {"iliii", kConvergent},  // 3 WriteInvocationAMD
  {"ili", kConvergent},  // 4 MbcntAMD
};

constexpr ExtendedInfo kSpvAmdShaderExplicitVertexParameter[] = {
  {},
  {"ilii", 0},  // 1 InterpolateAtVertexAMD
};

constexpr ExtendedInfo kSpvAmdShaderTrinaryMinmax[] = {
  {},
  {"iliii", 0},  // 1 FMin3AMD
  {"iliii", 0},  // 2 UMin3AMD
  {"iliii", 0},  // 3 SMin3AMD
  {"iliii", 0},  // 4 FMax3AMD
  {"iliii", 0},  // 5 UMax3AMD
  {"iliii", 0},  // 6 SMax3AMD
  {"iliii", 0},  // 7 FMid3AMD
  {"iliii", 0},  // 8 UMid3AMD
  {"iliii", 0},  // 9 SMid3AMD
};

constexpr ExtendedInfo kTosa0010001[] = {
  {"iliii", 0},  // 0 ARGMAX
  {"iliiiiiii", 0},  // 1 AVG_POOL2D
  {"iliiiiiiiiii", 0},  // 2 CONV2D
  {"iliiiiiiiiii", 0},  // 3 CONV3D
  {"iliiiiiiiiii", 0},  // 4 DEPTHWISE_CONV2D
  {"iliiii", 0},  // 5 FFT2D
  {"iliiii", 0},  // 6 MATMUL
  {"iliiiii", 0},  // 7 MAX_POOL2D
  {"ilii", 0},  // 8 RFFT2D
  {"iliiiiiiiii", 0},  // 9 TRANSPOSE_CONV2D
  {"iliiii", 0},  // 10 CLAMP
  {"ili", 0},  // 11 ERF
  {"ili", 0},  // 12 SIGMOID
  {"ili", 0},  // 13 TANH
  {"ilii", 0},  // 14 ADD
  {"iliii", 0},  // 15 ARITHMETIC_RIGHT_SHIFT
  {"ilii", 0},  // 16 BITWISE_AND
  {"ilii", 0},  // 17 BITWISE_OR
  {"ilii", 0},  // 18 BITWISE_XOR
  {"ilii", 0},  // 19 INTDIV
  {"ilii", 0},  // 20 LOGICAL_AND
  {"ilii", 0},  // 21 LOGICAL_LEFT_SHIFT
  {"ilii", 0},  // 22 LOGICAL_RIGHT_SHIFT
  {"ilii", 0},  // 23 LOGICAL_OR
  {"ilii", 0},  // 24 LOGICAL_XOR
  {"iliii", 0},  // 25 MAXIMUM
  {"iliii", 0},  // 26 MINIMUM
  {"iliii", 0},  // 27 MUL
  {"ilii", 0},  // 28 POW
  {"ilii", 0},  // 29 SUB
  {"ilii", 0},  // 30 TABLE
  {"ili", 0},  // 31 ABS
  {"ili", 0},  // 32 BITWISE_NOT
  {"ili", 0},  // 33 CEIL
  {"ili", 0},  // 34 CLZ
  {"ili", 0},  // 35 COS
  {"ili", 0},  // 36 EXP
  {"ili", 0},  // 37 FLOOR
  {"ili", 0},  // 38 LOG
  {"ili", 0},  // 39 LOGICAL_NOT
  {"iliii", 0},  // 40 NEGATE
  {"ili", 0},  // 41 RECIPROCAL
  {"ili", 0},  // 42 RSQRT
  {"ili", 0},  // 43 SIN
  {"iliii", 0},  // 44 SELECT
  {"ilii", 0},  // 45 EQUAL
  {"ilii", 0},  // 46 GREATER
  {"ilii", 0},  // 47 GREATER_EQUAL
  {"ilii", 0},  // 48 REDUCE_ALL
  {"ilii", 0},  // 49 REDUCE_ANY
  {"iliii", 0},  // 50 REDUCE_MAX
  {"iliii", 0},  // 51 REDUCE_MIN
  {"ilii", 0},  // 52 REDUCE_PRODUCT
  {"ilii", 0},  // 53 REDUCE_SUM
  {"ili*i", 0},  // 54 CONCAT
  {"iliii", 0},  // 55 PAD
  {"ilii", 0},  // 56 RESHAPE
  {"ilii", 0},  // 57 REVERSE
  {"iliii", 0},  // 58 SLICE
  {"ilii", 0},  // 59 TILE
  {"ilii", 0},  // 60 TRANSPOSE
  {"ilii", 0},  // 61 GATHER
  {"iliii", 0},  // 62 SCATTER
  {"iliiiii", 0},  // 63 RESIZE
  {"ili", 0},  // 64 CAST
  {"iliiiiiiiiii", 0},  // 65 RESCALE
};

constexpr ExtendedGrammar kExtendedGrammars[] = {
  {"Arm.MotionEngine.100", kArmMotionengine100},
  {"DebugInfo", kDebuginfo},
  {"GLSL.std.450", kGlslStd450},
  {"OpenCL.DebugInfo.100", kOpenclDebuginfo100},
  {"OpenCL.std", kOpenclStd},
  {"SPV_AMD_gcn_shader", kSpvAmdGcnShader},
  {"SPV_AMD_shader_ballot", kSpvAmdShaderBallot},
  {"SPV_AMD_shader_explicit_vertex_parameter", kSpvAmdShaderExplicitVertexParameter},
  {"SPV_AMD_shader_trinary_minmax", kSpvAmdShaderTrinaryMinmax},
  {"TOSA.001000.1", kTosa0010001},
};
