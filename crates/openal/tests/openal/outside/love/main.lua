-- Plays a burst of noise through each of LÖVE's effects alone, and then what a microphone recorded.
-- A tenth of a second of a loud tone comes first, from which the test finds each of them.

local RATE, SLOT = 48000, 0.8
local EFFECTS = {"chorus", "distortion", "echo", "equalizer", "flanger", "reverb", "ringmodulator", "compressor"}

local function sound(seconds, sample)
  local data = love.sound.newSoundData(seconds * RATE, RATE, 16, 1)
  for frame = 0, data:getSampleCount() - 1 do data:setSample(frame, sample(frame)) end
  return love.audio.newSource(data)
end

function love.run()
  local microphone = assert(love.audio.getRecordingDevices()[1], "there is no microphone")
  assert(microphone:start(3 * 16000, 16000, 16, 1))
  local dice, rough, smooth = love.math.newRandomGenerator(1), 0, 0
  local noise = sound(0.4, function()
    rough = rough + 0.4 * (dice:random() - 0.5 - rough)
    smooth = smooth + 0.4 * (rough - smooth)
    return smooth
  end)
  local mark = sound(0.1, function(frame) return 0.5 * math.sin(frame / 8) end)
  love.timer.sleep(1.5)
  local recorded = love.audio.newSource(assert(microphone:stop(), "nothing was recorded"))

  mark:play()
  local start = love.timer.getTime()
  local function wait_for(slot) love.timer.sleep(math.max(0, start + slot * SLOT - love.timer.getTime())) end
  for slot, effect in ipairs(EFFECTS) do
    wait_for(slot)
    assert(love.audio.setEffect("only", {type = effect}), effect)
    local source = noise:clone()
    source:setFilter({type = "lowpass", volume = 0})
    assert(source:setEffect("only"))
    source:play()
  end
  wait_for(#EFFECTS + 1)
  recorded:seek(0.6)
  recorded:play()
  wait_for(#EFFECTS + 2)
  print(love.audio.getActiveEffects()[1] and "done")
  return function() return 0 end
end
