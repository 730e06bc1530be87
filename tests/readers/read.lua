-- Runs a module with no library in its reach, and prints what it returns as JSON.
local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts, is_list = {}, #value > 0 or next(value) == nil
  for key, member in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json(key) .. ":") .. json(member)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

print(json(assert(loadfile(arg[1], "t", {}))()))
