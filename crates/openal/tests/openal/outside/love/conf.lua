function love.conf(settings)
  for _, module in ipairs({"window", "graphics", "font", "joystick", "touch", "video"}) do
    settings.modules[module] = false
  end
end
