foreach(name geometry dynamics)
  tumble_test(cairn ${name})
endforeach()
